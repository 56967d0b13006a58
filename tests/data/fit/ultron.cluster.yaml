# From `jobcheck-admin import`: 2 nodes, 1 partition, fingerprint 4b0486df.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  g[1-2]:
    cpus: 16
    sockets: 1
    cores_per_socket: 8
    threads_per_core: 2
    memory: 127565M
    gres: gpu:rtx_4090:2

partitions:
  compute:
    nodes: g[1-2]
    default: true

licenses: {}

reservations: {}
