# GPUs must be asked for per node.
version: 1
cluster: cluster.yaml
checks:
  - id: gpus-per-node
    require: not (given.gres_per_job or given.gres_per_task or given.gres_per_socket)
    message: GPUs must be asked for per node.
    hint: Use --gpus-per-node={job.gpus_per_node} instead.
