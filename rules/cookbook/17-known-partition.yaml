# The partition must be one that exists and that the user may use.
version: 1
cluster: cluster.yaml
help: https://hpc.example.org/partitions
checks:
  - id: known-partition
    require: job.partition in [p.name for p in cluster.partitions if p.allowed]
    message: There is no partition {job.partition} that you may use.
    hint: Choose from {[p.name for p in cluster.partitions if p.allowed]}.
