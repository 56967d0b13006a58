# A GPU job is bound to its GPUs' CPUs, with a socket for each GPU while sockets last.
version: 1
cluster: cluster.yaml
rewrites:
  - id: gpu-binding
    when: job.gpus > 0
    set:
      enforce_binding: true
      sockets_per_node: min(job.gpus_per_node, 2)
