# From `jobcheck-admin import`: 8 nodes, 3 partitions, fingerprint 5f864d68.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  a[1-2]:
    cpus: 80
    sockets: 2
    cores_per_socket: 20
    threads_per_core: 2
    memory: 191000M
  b[1-2]:
    cpus: 128
    sockets: 2
    cores_per_socket: 32
    threads_per_core: 2
    memory: 375G
  g[1-2]:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 250G
    gres: gpu:4
  m[1-2]:
    cpus: 512
    sockets: 2
    cores_per_socket: 128
    threads_per_core: 2
    memory: 1500G

partitions:
  normal:
    nodes: a[1-2],b[1-2],g[1-2],m[1-2]
    default: true
    max_time: 48h
    default_time: 2h
    default_mem_per_cpu: 2400M
    max_mem_per_cpu: 4000M
    strict_in_lists: true
  bigmem:
    nodes: m[1-2]
    max_time: 48h
    default_time: 2h
    priority_tier: 3
    default_mem_per_cpu: 3000M
    max_mem_per_cpu: 3000M
    strict_in_lists: true
  gpu:
    nodes: g[1-2]
    max_time: 48h
    default_time: 2h
    priority_tier: 5
    default_mem_per_cpu: 4000M
    max_mem_per_cpu: 4000M
    strict_in_lists: true

licenses: {}

reservations: {}
