# From `jobcheck-admin import`: 5 nodes, 3 partitions, fingerprint 16de87e5.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_cpu: 1000M
one_task_per_core: true

nodes:
  g[1-2]:
    cpus: 48
    sockets: 2
    cores_per_socket: 12
    threads_per_core: 2
    memory: 192000M
    features: [large]
    gres: gpu:h100:4
  s[1-3]:
    cpus: 32
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 64000M
    features: [small]

partitions:
  any:
    nodes: g[1-2],s[1-3]
    default: true
    max_time: 24h
  owner:
    nodes: g[1-2]
    max_time: 24h
    priority_tier: 5
    max_mem_per_cpu: 4000M
    default_cpus_per_gpu: 6
  short:
    nodes: s[1-3]
    max_time: 1h
    priority_tier: 2
    max_mem_per_node: 48000M
