# From `jobcheck-admin import`: 5 nodes, 4 partitions, fingerprint a355fe71.
version: 1
name: throwaway
slurm_version: "22.05.8"
allocation: core

nodes:
  h1,n4:
    cpus: 20
    sockets: 2
    cores_per_socket: 10
    memory: 62000M
    gres: gpu:GTX1080Ti:3
  n1:
    cpus: 20
    sockets: 2
    cores_per_socket: 10
    memory: 62000M
    gres: gpu:GTX2080Ti:3
  n2:
    cpus: 20
    sockets: 2
    cores_per_socket: 10
    memory: 62000M
    gres: gpu:GTX2080:2,gpu:GTX1080Ti:1
  n3:
    cpus: 20
    sockets: 2
    cores_per_socket: 10
    memory: 50000M
    gres: gpu:GTX2080:2,gpu:GTX1080Ti:1

partitions:
  tests:
    nodes: h1
    default: true
    max_time: 3h
  normal:
    nodes: n[1-4]
    max_time: 24h
  guests:
    nodes: n[1-4]
    max_time: 24h
  prior:
    nodes: h1,n[1-4]
    priority_tier: 65000

licenses: {}

reservations: {}
