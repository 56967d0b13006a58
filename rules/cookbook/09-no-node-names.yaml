# Users may not pick or exclude nodes by name.
version: 1
cluster: cluster.yaml
checks:
  - id: no-node-names
    require: not (given.nodelist or given.exclude)
    message: Nodes cannot be picked or excluded by name.
    hint: Leave out --nodelist and --exclude; --constraint chooses a kind of node.
