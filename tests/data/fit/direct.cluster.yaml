# From `jobcheck-admin import`: 2 nodes, 1 partition, fingerprint 60d60981.
version: 1
name: throwaway
slurm_version: "22.05.8"
allocation: core

nodes:
  a1:
    cpus: 72
    sockets: 2
    cores_per_socket: 18
    threads_per_core: 2
    memory: 125G
  g1:
    cpus: 24
    sockets: 1
    cores_per_socket: 12
    threads_per_core: 2
    memory: 64202M
    gres: gpu:2

partitions:
  debug:
    nodes: a1,g1
    default: true

licenses: {}

reservations: {}
