# From `jobcheck-admin import`: 8 nodes, 3 partitions, fingerprint 996792ee.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  c[1-3]:
    cpus: 96
    sockets: 96
    cores_per_socket: 1
    memory: 763177M
  g[1-4]:
    cpus: 64
    sockets: 64
    cores_per_socket: 1
    memory: 376112M
    gres: gpu:2
  s1:
    cpus: 240
    sockets: 240
    cores_per_socket: 1
    memory: 1988645M
    gres: gpu:2

partitions:
  icpu:
    nodes: c[1-3]
    default: true
    max_time: 12h
    default_mem_per_cpu: 100M
  igpu:
    nodes: g[1-4]
    max_time: 12h
    default_mem_per_cpu: 2G
    default_mem_per_gpu: 16G
    max_mem_per_cpu: 2730M
    default_cpus_per_gpu: 3
  cemp:
    nodes: s1
    max_time: 120h
    default_mem_per_cpu: 100M
    default_mem_per_gpu: 20G

licenses: {}

reservations: {}
