# GPUs are given in fours.
version: 1
cluster: cluster.yaml
checks:
  - id: gpu-count
    require: job.gpus_per_node % 4 == 0
    message: GPUs are given in multiples of 4 on each node, not {job.gpus_per_node}.
    hint: Use --gpus-per-node={ceil(job.gpus_per_node / 4) * 4}.
