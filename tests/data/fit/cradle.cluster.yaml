# From `jobcheck-admin import`: 10 nodes, 5 partitions, fingerprint e9282d22.
version: 1
name: throwaway
slurm_version: "22.05.8"
allocation: core

nodes:
  a[1-2],s[1-4]:
    cpus: 56
    sockets: 2
    cores_per_socket: 28
    memory: 1000G
    gres: gpu:8
  b[1-2]:
    cpus: 56
    sockets: 2
    cores_per_socket: 28
    memory: 1000G
    gres: gpu:6
  c[1-2]:
    cpus: 64
    sockets: 2
    cores_per_socket: 32
    memory: 1000G
    gres: gpu:8

partitions:
  gpuq:
    nodes: a[1-2]
    priority_tier: 1000
  sxmq:
    nodes: s[1-4]
    priority_tier: 1000
  kimq:
    nodes: s[3-4]
    default: true
    max_time: 12h
    default_cpus_per_gpu: 6
  gpua30q:
    nodes: b[1-2]
    max_time: 36h
  gpul40q:
    nodes: c[1-2]

licenses: {}

reservations: {}
