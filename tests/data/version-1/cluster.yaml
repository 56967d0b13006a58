version: 1
name: frozen
slurm_version: "22.05.8"
tracks_memory: true
accounting: true
enforces_associations: true
one_task_per_core: false
allows_unknown_features: false
max_array_size: 101
max_tasks_per_node: 64
allocation: core
default_mem_per_cpu: 1G
default_cpus_per_gpu: 2

nodes:
  n[1-4]: &plain
    cpus: 16
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 1
    memory: 64G
    tmp: 100G
    features: [avx2, ssd]
    numa_nodes: 2
    hwloc_sockets: 2
    hwloc_cores: 16
    hwloc_threads: 16
    network: 1Gbit
  g[1-2]:
    <<: *plain
    features: avx2,nvlink
    gres: gpu:a100:4,fpga:1
    hwloc_gpus: 4
    restricted_cores_per_gpu: 0
  big1: {cpus: 34, memory: 1050624, reserved_cpus: 2, reserved_memory: 2G}

partitions:
  cpu: {nodes: "n[1-4]", default: true, max_time: 7d, default_time: 1h, qos: normal}
  gpu: {nodes: ["g1", "g2"], max_time: 3-00:00:00, default_mem_per_gpu: 8G, max_mem_per_cpu: 8G}
  big: {nodes: big1, max_time: unlimited, default_mem_per_node: 100G, max_mem_per_node: 2T}
  wide: {nodes: "n[1-4]", min_nodes: 2, max_nodes: 3, exclusive: true}
  narrow: {nodes: "n[1-4]", max_cpus_per_node: 4, max_cpus_per_socket: 4, hidden: true}
  lab: {nodes: "n[1-4]", allow_groups: [lab], allow_accounts: [lab], allow_qos: [lab]}
  paid: {nodes: "n[1-4]", deny_accounts: [free], deny_qos: [free], priority_tier: 2}
  retired: {nodes: ALL, closed: true, alternate: cpu}
  system: {nodes: ALL, root_only: true, needs_reservation: true}
