# A GPU job that names no partition goes to gpu.
version: 1
cluster: cluster.yaml
rewrites:
  - id: gpu-partition
    when: job.gpus > 0
    default: {partition: gpu}
