# From `jobcheck-admin import`: 8 nodes, 6 partitions, fingerprint 1e11f152.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_cpu: 8000M

nodes:
  a[1-2]:
    cpus: 60
    sockets: 1
    cores_per_socket: 60
    memory: 960000M
    features: [rome, amd, ssd]
  b[1-2]:
    cpus: 120
    sockets: 1
    cores_per_socket: 120
    memory: 1440000M
    features: [bergamo, amd, ssd]
  g[1-2]:
    cpus: 14
    sockets: 2
    cores_per_socket: 7
    memory: 224000M
    features: [amd, ssd]
    gres: gpu:a100_3g.20gb:4
  h[1-2]:
    cpus: 44
    sockets: 2
    cores_per_socket: 22
    memory: 353000M
    features: [intel, ssd]
    gres: gpu:a100:2

partitions:
  normal:
    nodes: a[1-2],b[1-2]
    default: true
    max_time: 120h
  infinite:
    nodes: b[1-2]
    max_time: 720h
  short:
    nodes: b[1-2]
    max_time: 12h
  interactive:
    nodes: b[1-2]
    max_time: 12h
  gpu_a100_mig:
    nodes: g[1-2]
    max_time: 120h
    default_cpus_per_gpu: 3
  gpu_a100_22c:
    nodes: h[1-2]
    max_time: 120h
    default_cpus_per_gpu: 22

licenses: {}

reservations: {}
