# From `jobcheck-admin import`: 10 nodes, 1 partition, fingerprint 4bd5f808.
version: 1
name: throwaway
slurm_version: "22.05.8"
allocation: node

nodes:
  a[1-10]:
    cpus: 32
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 62000M

partitions:
  all:
    nodes: a[1-10]
    default: true
    max_time: 336h

licenses: {}

reservations: {}
