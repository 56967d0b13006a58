# From `jobcheck-admin import`: 3 nodes, 2 partitions, fingerprint 610e79bd.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
default_mem_per_cpu: 2G
default_mem_per_gpu: 48G
default_cpus_per_gpu: 2

nodes:
  g[1-3]:
    cpus: 32
    sockets: 1
    cores_per_socket: 16
    threads_per_core: 2
    memory: 240000M
    gres: gpu:quadro_rtx_6000:4

partitions:
  compute:
    nodes: g[1-3]
    default: true
    default_time: 6h
  debug:
    nodes: g[1-3]
    default_time: 6h

licenses: {}

reservations: {}
