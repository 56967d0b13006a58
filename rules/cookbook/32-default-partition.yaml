# A job that names no partition goes to htc.
version: 1
cluster: cluster.yaml
rewrites:
  - id: default-partition
    default: {partition: htc}
