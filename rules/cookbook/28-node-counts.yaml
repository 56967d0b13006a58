# The number of nodes must be a power of two.
version: 1
cluster: cluster.yaml
tables:
  node_counts: [1, 2, 4, 8, 16, 32, 64]
checks:
  - id: node-counts
    when: given.nodes
    require: job.nodes in node_counts and job.max_nodes == job.nodes
    message: The number of nodes must be one power of two.
    hint: Use --nodes={first([n for n in node_counts if n >= job.nodes], 64)}.
