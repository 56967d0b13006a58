# From `jobcheck-admin import`: 4 nodes, 2 partitions, fingerprint beb3dfa0.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  g[1-4]:
    cpus: 24
    sockets: 1
    cores_per_socket: 24
    memory: 56G
    features: [gpu]
    gres: gpu:2

partitions:
  batch:
    nodes: g[1-4]
    default: true
    default_time: 24h
  rocky:
    nodes: g[1-4]
    default_time: 24h

licenses: {}

reservations: {}
