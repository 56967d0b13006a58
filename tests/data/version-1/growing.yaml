version: 1
cluster:
  max_node_count: 8
  federated: true
  tracks_memory: true
  nodes:
    n[1-2]: {cpus: 4, memory: 4G}
  partitions:
    main:
      nodes: ALL
      default: true
      tracks_memory: false
      allow_groups: [pupils, "domain users"]
      group_aliases: [students]
checks:
  - use: fits-cluster
