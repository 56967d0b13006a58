# From `jobcheck-admin import`: 6 nodes, 3 partitions, fingerprint e8febf45.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  fat1:
    cpus: 32
    sockets: 4
    cores_per_socket: 8
    memory: 250G
    tmp: 80000M
    features: [new, rack2]
  thin[1-3]:
    cpus: 16
    sockets: 2
    cores_per_socket: 4
    threads_per_core: 2
    memory: 32000M
    features: [old, rack1]
  wide[1-2]:
    cpus: 48
    sockets: 2
    cores_per_socket: 12
    threads_per_core: 2
    memory: 96000M
    tmp: 20000M
    features: [new, rack1]

partitions:
  all:
    nodes: fat1,thin[1-3],wide[1-2]
    default: true
    max_time: 24h
    default_mem_per_cpu: 1000M
  capped:
    nodes: thin[1-3],wide[1-2]
    max_time: 4h
    max_nodes: 3
    default_mem_per_cpu: 1000M
    max_mem_per_cpu: 2000M
  bigmem:
    nodes: fat1,wide[1-2]
    max_time: 168h
    default_mem_per_cpu: 4000M
    max_mem_per_cpu: 8000M
