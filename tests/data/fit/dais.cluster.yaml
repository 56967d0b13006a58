# From `jobcheck-admin import`: 4 nodes, 4 partitions, fingerprint 9391aa6a.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
one_task_per_core: true

nodes:
  g[1-4]:
    cpus: 192
    sockets: 2
    cores_per_socket: 48
    threads_per_core: 2
    memory: 2000000M
    gres: gpu:h200:8

partitions:
  gpu:
    nodes: g[1-4]
    exclusive: true
  gpu1:
    nodes: g[1-4]
    default: true
  gpudev:
    nodes: g[1-4]
    max_time: 15min
  gpux:
    nodes: g[3-4]
    max_time: 240h

licenses: {}

reservations: {}
