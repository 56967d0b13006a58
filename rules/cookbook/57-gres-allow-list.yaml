# Generic resources come only in the combinations that the site lists.
version: 1
cluster: cluster.yaml
tables:
  offers:
    - {model: a100, gpus: [1, 2, 4], mics: [0]}
    - {model: v100, gpus: [0, 1], mics: [0, 1]}
checks:
  - id: gres-allow-list
    require: >-
      all(name like ["gpu", "gpu:*", "mic"] for name in job.resources)
      and any(job.gpus_per_node in o.gpus and job.resources["mic"] in o.mics
      and all(model == o.model for model in job.gpu_types) for o in offers)
    message: This combination of generic resources is not offered.
    hint: A node gives 1, 2 or 4 of gpu:a100, or one or both of gpu:v100:1 and mic:1.
