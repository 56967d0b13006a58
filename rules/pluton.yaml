# The limits of Pluton, the cluster of the Universidade da Coruña, after its user's guide.
version: 1
cluster: pluton.cluster.yaml
network: 56Gbit  # InfiniBand: jobs that span nodes are normal, and fewest-nodes leaves them alone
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
  - use: protected-variables
    names: [CUDA_VISIBLE_DEVICES, OFFLOAD_DEVICES]
  - use: no-tmp
    instead: the scratch space that -C SSD or -C BeeOND gives
