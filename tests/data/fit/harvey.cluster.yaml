# From `jobcheck-admin import`: 1 node, 1 partition, fingerprint 713e1be2.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  a1:
    cpus: 336
    sockets: 336
    cores_per_socket: 1
    memory: 760000M

partitions:
  large_336:
    nodes: a1
    default: true
    max_cpus_per_node: 336
    max_mem_per_node: 760000M

licenses: {}

reservations: {}
