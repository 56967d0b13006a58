# Only the listed combinations of generic resources may share a job.
version: 1
cluster: cluster.yaml
tables:
  combinations:
    - {gpu: 4, mic: 0, fpga: 0}
    - {gpu: 0, mic: 2, fpga: 0}
    - {gpu: 0, mic: 0, fpga: 1}
    - {gpu: 1, mic: 1, fpga: 0}
checks:
  - id: gres-allow-list
    require: >-
      any(job.resources["gpu"] <= most.gpu and job.resources["mic"] <= most.mic
      and job.resources["fpga"] <= most.fpga for most in combinations)
    message: This combination of generic resources is not offered.
    hint: On each node ask for up to gpu:4, up to mic:2, fpga:1, or gpu:1,mic:1.
