# From `jobcheck-admin import`: 9 nodes, 2 partitions, fingerprint 1d1de409.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
one_task_per_core: true

nodes:
  a[1-2]:
    cpus: 88
    sockets: 2
    cores_per_socket: 22
    threads_per_core: 2
    memory: 248000M
    gres: gpu:8
  b1:
    cpus: 12
    sockets: 1
    cores_per_socket: 6
    threads_per_core: 2
    memory: 244768M
    gres: gpu:2
  c1:
    cpus: 16
    sockets: 1
    cores_per_socket: 8
    threads_per_core: 2
    memory: 61030M
    gres: gpu:1
  d1:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 248000M
    gres: gpu:3
  e1:
    cpus: 96
    sockets: 2
    cores_per_socket: 24
    threads_per_core: 2
    memory: 489825M
    gres: gpu:8
  v1:
    cpus: 112
    sockets: 2
    cores_per_socket: 28
    threads_per_core: 2
    memory: 367254M
    gres: gpu:2
  v2:
    cpus: 256
    sockets: 2
    cores_per_socket: 64
    threads_per_core: 2
    memory: 1000000M
    gres: gpu:8
  v3:
    cpus: 96
    sockets: 2
    cores_per_socket: 24
    threads_per_core: 2
    memory: 248000M
    gres: gpu:4

partitions:
  normal:
    nodes: a[1-2],b1,c1,d1,e1,v[1-3]
    default: true
    max_time: 168h
    default_time: 4h
  high_vram:
    nodes: v[1-3]
    max_time: 168h
    default_time: 4h

licenses: {}

reservations: {}
