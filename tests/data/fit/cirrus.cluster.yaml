# From `jobcheck-admin import`: 9 nodes, 6 partitions, fingerprint d57e7fb3.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true

nodes:
  a[1-3],b[1-2]:
    cpus: 36
    sockets: 2
    cores_per_socket: 18
    threads_per_core: 2
    memory: 257400M
  g1:
    cpus: 40
    sockets: 2
    cores_per_socket: 20
    threads_per_core: 2
    memory: 385180M
    features: [skylake]
    gres: gpu:GV100GL:4
  h[1-2]:
    cpus: 40
    sockets: 2
    cores_per_socket: 20
    threads_per_core: 2
    memory: 385180M
    features: [cascade]
    gres: gpu:GV100GL:4
  m1:
    cpus: 112
    sockets: 4
    cores_per_socket: 28
    threads_per_core: 2
    memory: 3095568M

partitions:
  standard:
    nodes: a[1-3],b[1-2]
    default: true
    default_time: 1h
    default_mem_per_cpu: 7150M
    max_mem_per_cpu: 7150M
    strict_in_lists: true
  highmem:
    nodes: m1
    default_time: 1h
    default_mem_per_cpu: 27639M
    max_mem_per_cpu: 27639M
    strict_in_lists: true
  gpu:
    nodes: g1,h[1-2]
    default_time: 1h
    default_mem_per_cpu: 9628M
    max_mem_per_cpu: 9628M
    strict_in_lists: true
  tds:
    nodes: a3
    default_time: 1h
    default_mem_per_cpu: 7150M
    max_mem_per_cpu: 7150M
    strict_in_lists: true
  gpu-tds:
    nodes: h2
    default_time: 10min
    default_mem_per_cpu: 9628M
    max_mem_per_cpu: 9628M
    strict_in_lists: true
  maintenance-all:
    nodes: a[1-3],b[1-2],g1,h[1-2],m1
    default_mem_per_cpu: 7150M
    max_mem_per_cpu: 7150M
    strict_in_lists: true

licenses: {}
