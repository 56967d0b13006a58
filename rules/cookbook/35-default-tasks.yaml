# A job that counts only nodes gets a number of tasks computed from them.
version: 1
cluster: cluster.yaml
rewrites:
  - id: default-tasks
    when: given.nodes
    default:
      tasks: job.nodes * (job.ntasks_per_node if given.ntasks_per_node else 64)
