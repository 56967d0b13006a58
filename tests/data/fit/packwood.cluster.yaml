# From `jobcheck-admin import`: 1 node, 2 partitions, fingerprint cd7ed3c5.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  g1:
    cpus: 6
    sockets: 1
    cores_per_socket: 6
    memory: 127956M
    gres: gpu:nvidia:2

partitions:
  parallel:
    nodes: g1
    default_mem_per_cpu: 512M
  gpu:
    nodes: g1
    default: true
    default_mem_per_cpu: 512M

licenses: {}

reservations: {}
