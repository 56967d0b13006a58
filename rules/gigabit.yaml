# Pluton's limits and machine on Gigabit Ethernet, where a job is slow if it spans nodes.
version: 1
cluster: pluton.cluster.yaml
network: 1Gbit
options: {spankx11: optional}

rewrites:
  - use: pick-partition
  - use: fewest-nodes

checks:
  - use: time-required
  - use: max-time
    limit: 72h
  - use: max-active
    limit: 25
  - use: max-running
    limit: 5
  - use: fits-cluster

advice:
  - use: login-shell
  - use: protected-variables
    names: [CUDA_VISIBLE_DEVICES, OFFLOAD_DEVICES]
  - use: no-tmp
    instead: the scratch space that -C SSD or -C BeeOND gives
