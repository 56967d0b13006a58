# From `jobcheck-admin import`: 4 nodes, 1 partition, fingerprint df25ba71.
version: 1
name: throwaway
slurm_version: "22.05.8"
allocation: node

nodes:
  a[1-4]:
    cpus: 32
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 64367M

partitions:
  jenny:
    nodes: a[1-4]
    default: true

licenses: {}

reservations: {}
