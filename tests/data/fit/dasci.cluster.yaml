# From `jobcheck-admin import`: 1 node, 1 partition, fingerprint bee71e67.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
one_task_per_core: true

nodes:
  g1:
    cpus: 80
    sockets: 2
    cores_per_socket: 20
    threads_per_core: 2
    memory: 490042M
    gres: gpu:8

partitions:
  batch:
    nodes: g1
    default: true

licenses: {}

reservations: {}
