# A job with no memory option gets 2 GiB on each node.
version: 1
cluster: cluster.yaml
rewrites:
  - id: default-memory
    default: {mem: 2G}
