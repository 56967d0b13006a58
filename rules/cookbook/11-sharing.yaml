# Nodes are shared in one partition, and a job that spans nodes must take them whole.
version: 1
cluster: cluster.yaml
checks:
  - id: serial-is-shared
    when: job.partition == "serial"
    require: not job.exclusive
    message: The nodes of {job.partition} are shared.
    hint: Leave out --exclusive, or use --partition=standard.
  - id: whole-nodes
    when: job.nodes > 1
    require: job.exclusive
    message: A job on {job.nodes} nodes must take them whole.
    hint: Add --exclusive.
