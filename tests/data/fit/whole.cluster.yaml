# From `jobcheck-admin import`: 6 nodes, 3 partitions, fingerprint 2d275cd6.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true

nodes:
  h[1-2]:
    cpus: 32
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 125G
    reserved_cpus: 2
    reserved_memory: 8000M
    features: [ib, right]
    gres: gpu:l4:2
  n[1-4]:
    cpus: 24
    sockets: 2
    cores_per_socket: 12
    memory: 64000M
    reserved_cpus: 2
    reserved_memory: 4000M
    features: [ib, left]

partitions:
  batch:
    nodes: h[1-2],n[1-4]
    default: true
    max_time: 12h
    default_mem_per_cpu: 2000M
    exclusive: true
  large:
    nodes: n[1-4]
    max_time: 48h
    min_nodes: 2
    exclusive: true
  shared:
    nodes: h[1-2],n4
    max_time: 12h
    max_cpus_per_node: 16
    default_mem_per_cpu: 1000M
