# From `jobcheck-admin import`: 8 nodes, 3 partitions, fingerprint 2c7b8916.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_cpu: 100M

nodes:
  g[1-3]:
    cpus: 24
    sockets: 2
    cores_per_socket: 12
    memory: 32000M
    gres: gpu:4
  h[1-3]:
    cpus: 48
    sockets: 2
    cores_per_socket: 12
    threads_per_core: 2
    memory: 48000M
    gres: gpu:4
  s[1-2]:
    cpus: 48
    sockets: 48
    cores_per_socket: 1
    memory: 48000M
    gres: gpu:4

partitions:
  cores:
    nodes: g[1-3]
    default: true
  threads:
    nodes: h[1-3]
  one-core:
    nodes: s[1-2]
    default_cpus_per_gpu: 12

licenses: {}

reservations: {}
