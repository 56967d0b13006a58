# From `jobcheck-admin import`: 9 nodes, 1 partition, fingerprint 68f39ee1.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  a[1-6]:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 64181M
    tmp: 309479M
  a7:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 64181M
    tmp: 358607M
  b1:
    cpus: 80
    sockets: 2
    cores_per_socket: 20
    threads_per_core: 2
    memory: 386868M
    tmp: 690861M
  m1:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 1031980M
    tmp: 6864803M

partitions:
  normal:
    nodes: a[1-7],b1,m1
    default: true
    max_time: 48h

licenses: {}

reservations: {}
