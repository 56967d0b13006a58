# From `jobcheck-admin import`: 8 nodes, 3 partitions, fingerprint 72525fe3.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  c[1-2]:
    cpus: 108
    sockets: 108
    cores_per_socket: 1
    memory: 432000M
  h[1-4]:
    cpus: 128
    sockets: 2
    cores_per_socket: 64
    memory: 1547000M
    gres: gpu:h100:4
  l[1-2]:
    cpus: 124
    sockets: 124
    cores_per_socket: 1
    memory: 744000M
    gres: gpu:8

partitions:
  cpu:
    nodes: c[1-2]
    max_time: 72h
  l40s:
    nodes: l[1-2]
    default: true
    max_time: 72h
  h100:
    nodes: h[1-4]
    max_time: 72h
    max_nodes: 3
    default_mem_per_cpu: 12000M
    max_mem_per_cpu: 12000M
    default_cpus_per_gpu: 32

licenses: {}

reservations: {}
