# A user may have 30 active jobs, and 4 in one partition.
version: 1
cluster: cluster.yaml
checks:
  - use: max-active
    limit: 30
  - use: max-active
    id: max-gpu-jobs
    when: job.partition == "gpu"
    per: partition
    limit: 4
