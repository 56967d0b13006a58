# From `jobcheck-admin import`: 9 nodes, 3 partitions, fingerprint 859c7613.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_cpu: 1000M

nodes:
  a[1-3]:
    cpus: 24
    sockets: 2
    cores_per_socket: 6
    threads_per_core: 2
    memory: 63877M
    features: [AMD, IB]
  b[1-2]:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 128128M
    features: [Intel, IB]
  c[1-2]:
    cpus: 24
    sockets: 24
    cores_per_socket: 1
    memory: 130401M
    features: [Intel, "10GE", "10GigE"]
  m1:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 1031390M
    features: [Intel, IB]
  n1:
    cpus: 48
    sockets: 48
    cores_per_socket: 1
    memory: 515316M
    features: [Intel, "10GE", "10GigE"]

partitions:
  quicktest:
    nodes: a1
    default: true
    max_time: 1h
    default_time: 1h
    strict_in_lists: true
  bigmem:
    nodes: m1,n1
    max_time: 240h
    default_time: 1h
    strict_in_lists: true
  parallel:
    nodes: a[2-3],b[1-2],c[1-2]
    max_time: 240h
    default_time: 1h
    strict_in_lists: true

licenses: {}
