# A job that gives tasks per node also gets their total.
version: 1
cluster: cluster.yaml
rewrites:
  - id: default-tasks
    when: given.ntasks_per_node
    default: {tasks: job.nodes * job.ntasks_per_node}
