# From `jobcheck-admin import`: 4 nodes, 1 partition, fingerprint c85b74ae.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  g[1-4]:
    cpus: 288
    sockets: 4
    cores_per_socket: 72
    memory: 460000M
    gres: gpu:4

partitions:
  workq:
    nodes: g[1-4]
    default: true
    default_time: 4h
    default_mem_per_gpu: 115000M
    default_cpus_per_gpu: 72

licenses: {}

reservations: {}
