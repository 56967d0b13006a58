# From `jobcheck-admin import`: 9 nodes, 5 partitions, fingerprint 3c911df1.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_node: 512M

nodes:
  a1:
    cpus: 256
    sockets: 2
    cores_per_socket: 64
    threads_per_core: 2
    memory: 1000000M
    features: [zen3, epyc7713, scratch]
  b1:
    cpus: 192
    sockets: 2
    cores_per_socket: 48
    threads_per_core: 2
    memory: 500000M
    features: [zen3, epyc7552]
  c[1-2]:
    cpus: 192
    sockets: 2
    cores_per_socket: 48
    threads_per_core: 2
    memory: 1000000M
    features: [zen3, epyc7643]
  d1,i1:
    cpus: 288
    sockets: 2
    cores_per_socket: 72
    threads_per_core: 2
    memory: 1500000M
    features: [zen5, epyc9565]
  e1:
    cpus: 256
    sockets: 2
    cores_per_socket: 64
    threads_per_core: 2
    memory: 1500000M
    features: [zen5, epyc9535]
  g1:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 250G
    features: [zen3, epyc7313, scratch, a10]
    gres: gpu:1
  m1:
    cpus: 192
    sockets: 2
    cores_per_socket: 48
    threads_per_core: 2
    memory: 2000000M
    features: [zen3, epyc7643]

partitions:
  interactive:
    nodes: i1
    max_time: 24h
    default_time: 1h
  zen3:
    nodes: a1,b1,c[1-2]
    default: true
    max_time: 336h
    default_time: 1h
  zen5:
    nodes: d1,e1
    max_time: 336h
    default_time: 1h
  zen3x:
    nodes: m1
    max_time: 336h
    default_time: 1h
  gpu-a10:
    nodes: g1
    max_time: 336h
    default_time: 1h

licenses: {}

reservations: {}
