# A job in a GPU partition must ask for a GPU.
version: 1
cluster: cluster.yaml
checks:
  - id: gpu-required
    when: job.partition in ["gpu", "ai"]
    require: job.gpus > 0
    message: The partition {job.partition} is for jobs that use GPUs.
    hint: Add --gpus=1, or use --partition=cpu.
