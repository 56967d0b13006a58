# From `jobcheck-admin import`: 10 nodes, 4 partitions, fingerprint fce37f43.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  a[1-3]:
    cpus: 36
    sockets: 2
    cores_per_socket: 18
    memory: 128236M
  g[1-4]:
    cpus: 36
    sockets: 2
    cores_per_socket: 18
    memory: 128236M
    gres: gpu:1
  m[1-3]:
    cpus: 36
    sockets: 2
    cores_per_socket: 18
    memory: 250G

partitions:
  debug:
    nodes: a[1-3],m[1-3]
  gpu:
    nodes: g[1-4]
  v100:
    nodes: g[1-2]
  "256g":
    nodes: m[1-3]
    default: true

licenses: {}

reservations: {}
