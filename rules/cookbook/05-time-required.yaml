# A job must give a time limit.
version: 1
cluster: cluster.yaml
checks:
  - use: time-required
