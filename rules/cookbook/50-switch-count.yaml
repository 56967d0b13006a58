# A job gets the fewest switches that hold it, at 8 nodes a switch.
version: 1
cluster: cluster.yaml
rewrites:
  - id: switch-count
    when: job.nodes > 1
    default: {switches: job.nodes / 8}
