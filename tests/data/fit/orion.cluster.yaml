# From `jobcheck-admin import`: 11 nodes, 7 partitions, fingerprint 1b6fb851.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  a[1-3]:
    cpus: 32
    sockets: 32
    cores_per_socket: 1
    memory: 193230M
  b1:
    cpus: 32
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 257738M
  c1:
    cpus: 12
    sockets: 2
    cores_per_socket: 6
    memory: 31917M
  g[1-2]:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 257710M
  m1:
    cpus: 144
    sockets: 4
    cores_per_socket: 18
    threads_per_core: 2
    memory: 3094530M
  m[2-3]:
    cpus: 80
    sockets: 40
    cores_per_socket: 1
    threads_per_core: 2
    memory: 1031860M
  m4:
    cpus: 256
    sockets: 2
    cores_per_socket: 64
    threads_per_core: 2
    memory: 2051530M

partitions:
  orion:
    nodes: a[1-3],c1,m3
    default: true
  hugemem:
    nodes: m[1-4]
  interactive:
    nodes: g2,m[1-4]
  smallmem:
    nodes: a[1,3],b1
  verysmallmem:
    nodes: a[1-3],b1,c1
  lowpri:
    nodes: a[2-3]
  gpu:
    nodes: g[1-2]

licenses: {}

reservations: {}
