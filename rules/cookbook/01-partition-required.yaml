# A job must name its partition.
version: 1
cluster: cluster.yaml
checks:
  - id: partition-required
    require: given.partition
    message: The job names no partition.
    hint: Add --partition={cluster.default_partition}; sinfo -s lists the others.
