# From `jobcheck-admin import`: 12 nodes, 5 partitions, fingerprint 718bfb2f.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true

nodes:
  a[1-2]:
    cpus: 40
    sockets: 2
    cores_per_socket: 20
    memory: 193000M
    reserved_memory: 8G
  b1:
    cpus: 64
    sockets: 2
    cores_per_socket: 32
    memory: 257490M
    reserved_memory: 8G
  c[1-2]:
    cpus: 128
    sockets: 2
    cores_per_socket: 64
    memory: 515500M
    reserved_memory: 8G
  d1:
    cpus: 40
    sockets: 2
    cores_per_socket: 20
    memory: 192960M
    reserved_memory: 8G
  g1:
    cpus: 64
    sockets: 2
    cores_per_socket: 32
    memory: 515315M
    reserved_memory: 8G
    gres: gpu:A100:4
  h1:
    cpus: 96
    sockets: 2
    cores_per_socket: 48
    memory: 1031000M
    reserved_memory: 8G
    gres: gpu:H100:8
  i1:
    cpus: 64
    sockets: 2
    cores_per_socket: 32
    memory: 257300M
    reserved_memory: 8G
    gres: gpu:A40:3
  m1:
    cpus: 64
    sockets: 2
    cores_per_socket: 32
    memory: 4128000M
    reserved_memory: 8G
  q1:
    cpus: 40
    sockets: 2
    cores_per_socket: 20
    memory: 192960M
    reserved_memory: 8G
    gres: gpu:QuadroRTX6000:8
  t1:
    cpus: 128
    sockets: 2
    cores_per_socket: 64
    memory: 515580M
    reserved_memory: 8G
    gres: gpu:TeslaT4:3

partitions:
  secondary:
    nodes: a[1-2],b1,c[1-2],d1,g1,h1,i1,m1,t1
    default: true
    max_time: 4h
    strict_in_lists: true
  secondary-sg:
    nodes: c[1-2],t1
    max_time: 72h
    strict_in_lists: true
  lab:
    nodes: a[1-2],b1
    max_time: 144h
    strict_in_lists: true
  lab-gpu:
    nodes: i1
    max_time: 144h
    strict_in_lists: true
  scavenger:
    nodes: d1,q1
    max_time: 24h
    strict_in_lists: true

licenses: {}

reservations: {}
