# From `jobcheck-admin import`: 11 nodes, 10 partitions, fingerprint 6da0e060.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  a[1-6]:
    cpus: 40
    sockets: 2
    cores_per_socket: 20
    memory: 161000M
  b[1-2]:
    cpus: 96
    sockets: 2
    cores_per_socket: 48
    memory: 225G
  g[1-3]:
    cpus: 64
    sockets: 2
    cores_per_socket: 32
    memory: 251G
    gres: gpu:4

partitions:
  short-40core:
    nodes: a[1-6]
    max_time: 4h
    default_time: 1h
    min_nodes: 1
    max_nodes: 8
    exclusive: true
  medium-40core:
    nodes: a[1-6]
    max_time: 12h
    default_time: 4h
    min_nodes: 6
    max_nodes: 16
    exclusive: true
  extended-40core:
    nodes: a[1-6]
    max_time: 168h
    default_time: 8h
    min_nodes: 1
    max_nodes: 2
    exclusive: true
  short-40core-shared:
    nodes: a[1-6]
    default: true
    max_time: 4h
    default_time: 1h
    min_nodes: 1
    max_nodes: 4
    max_cpus_per_node: 40
    default_mem_per_cpu: 2400M
    max_mem_per_cpu: 161000M
  long-40core-shared:
    nodes: a[1-6]
    max_time: 24h
    default_time: 8h
    min_nodes: 1
    max_nodes: 3
    max_cpus_per_node: 40
    default_mem_per_cpu: 2400M
    max_mem_per_cpu: 161000M
  long-96core:
    nodes: b[1-2]
    max_time: 48h
    default_time: 8h
    min_nodes: 1
    max_nodes: 6
    exclusive: true
  extended-96core-shared:
    nodes: b[1-2]
    max_time: 84h
    default_time: 8h
    min_nodes: 1
    max_nodes: 1
    max_cpus_per_node: 96
    default_mem_per_cpu: 2400M
    max_mem_per_cpu: 225G
  a100:
    nodes: g[1-3]
    max_time: 8h
    default_time: 1h
    min_nodes: 1
    max_nodes: 2
    max_cpus_per_node: 64
    default_mem_per_cpu: 4016M
    default_mem_per_gpu: 4016M
    max_mem_per_cpu: 251G
    default_cpus_per_gpu: 16
  a100-large:
    nodes: g[1-3]
    max_time: 8h
    default_time: 1h
    min_nodes: 1
    max_nodes: 4
    max_cpus_per_node: 64
    default_mem_per_cpu: 4016M
    default_mem_per_gpu: 4016M
    max_mem_per_cpu: 251G
    default_cpus_per_gpu: 16
  a100-long:
    nodes: g[1-3]
    max_time: 48h
    default_time: 8h
    min_nodes: 1
    max_nodes: 1
    max_cpus_per_node: 64
    default_mem_per_cpu: 4016M
    default_mem_per_gpu: 4016M
    max_mem_per_cpu: 251G
    default_cpus_per_gpu: 16

licenses: {}

reservations: {}
