# A GPU job gets one task for each GPU, and 32 CPUs for each task.
version: 1
cluster: cluster.yaml
rewrites:
  - id: cpus-from-gpus
    when: job.gpus > 0
    set: {tasks: job.gpus, cpus_per_task: 32}
