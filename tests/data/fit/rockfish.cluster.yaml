# From `jobcheck-admin import`: 10 nodes, 4 partitions, fingerprint ec799385.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  c[1-4]:
    cpus: 48
    sockets: 48
    cores_per_socket: 1
    memory: 192000M
  g[1-2]:
    cpus: 48
    sockets: 48
    cores_per_socket: 1
    memory: 192000M
    gres: gpu:4
  m1:
    cpus: 48
    sockets: 48
    cores_per_socket: 1
    memory: 1500000M
  s[1-3]:
    cpus: 64
    sockets: 64
    cores_per_socket: 1
    memory: 250G

partitions:
  shared:
    nodes: s[1-3]
    default: true
    max_time: 36h
    default_time: 1h
    min_nodes: 1
    max_nodes: 1
    max_cpus_per_node: 128
    default_mem_per_cpu: 4000M
    max_mem_per_cpu: 4000M
  parallel:
    nodes: c[1-4]
    max_time: 72h
    max_nodes: 75
    exclusive: true
  bigmem:
    nodes: m1
    max_time: 48h
  a100:
    nodes: g[1-2]
    max_time: 72h

licenses: {}

reservations: {}
