# From `jobcheck-admin import`: 3 nodes, 1 partition, fingerprint 61f646b7.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  g[1-3]:
    cpus: 256
    sockets: 2
    cores_per_socket: 128
    memory: 760000M
    gres: gpu:rtxpro6k:8

partitions:
  rtxpro6k:
    nodes: g[1-3]
    default: true
    max_time: 24h
    default_time: 10min
    max_nodes: 1
    default_mem_per_cpu: 2875M
    max_mem_per_cpu: 2875M
    default_cpus_per_gpu: 32

licenses: {}

reservations: {}
