# The name short stands for two real partitions.
version: 1
cluster: cluster.yaml
rewrites:
  - id: partition-alias
    when: '"short" in job.partitions'
    set:
      partition: '{["short-low", "short-high"] + (job.partitions - ["short"])}'
