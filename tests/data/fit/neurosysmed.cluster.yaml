# From `jobcheck-admin import`: 10 nodes, 1 partition, fingerprint 1be01003.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_cpu: 1000M

nodes:
  a[1-10]:
    cpus: 8
    sockets: 1
    cores_per_socket: 4
    threads_per_core: 2
    memory: 32153M

partitions:
  azure:
    nodes: a[1-10]
    default: true

licenses: {}

reservations: {}
