# From `jobcheck-admin import`: 4 nodes, 5 partitions, fingerprint 1e57d2b8.
version: 1
name: throwaway
slurm_version: "22.05.8"
allocation: core

nodes:
  a[1-4]:
    cpus: 128
    sockets: 2
    cores_per_socket: 32
    threads_per_core: 2
    memory: 2063800M

partitions:
  curto:
    nodes: a[1-4]
    max_time: 6h
  par128-curta:
    nodes: a[1-4]
    default: true
    max_time: 12h
  par128-longa:
    nodes: a[1-4]
    max_time: 72h
  teste:
    nodes: a[1-4]
    max_time: 30min
  par2n:
    nodes: a[1-4]
    max_time: 24h
    min_nodes: 2
    max_nodes: 2

licenses: {}

reservations: {}
