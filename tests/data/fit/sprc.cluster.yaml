# From `jobcheck-admin import`: 4 nodes, 2 partitions, fingerprint 1c651d83.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
default_mem_per_cpu: 12000M

nodes:
  g[1-4]:
    cpus: 128
    sockets: 2
    cores_per_socket: 32
    threads_per_core: 2
    memory: 1500000M
    features: [nvlink, h100, epyc9334]
    gres: gpu:h100_nvl:2

partitions:
  main:
    nodes: g[1-4]
    default: true
    max_time: 72h
    default_time: 2h
    default_cpus_per_gpu: 32
    strict_in_lists: true
  debug:
    nodes: g[1-4]
    max_time: 1h
    default_time: 30min
    max_nodes: 1
    priority_tier: 10
    default_cpus_per_gpu: 32
    strict_in_lists: true

licenses: {}

reservations: {}
