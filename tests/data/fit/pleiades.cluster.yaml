# From `jobcheck-admin import`: 7 nodes, 4 partitions, fingerprint da2166c8.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  c[1-4]:
    cpus: 64
    sockets: 2
    cores_per_socket: 32
    memory: 243200M
  g[1-3]:
    cpus: 128
    sockets: 2
    cores_per_socket: 64
    memory: 2000G
    gres: gpu:8

partitions:
  normal:
    nodes: c[1-4]
    default: true
    max_time: 96h
  short:
    nodes: c[1-4]
    max_time: 1h
  long:
    nodes: c[1-4]
    max_time: 168h
  gpu:
    nodes: g[1-3]
    max_time: 72h
    default_mem_per_cpu: 16000M
    max_mem_per_cpu: 32000M

licenses: {}

reservations: {}
