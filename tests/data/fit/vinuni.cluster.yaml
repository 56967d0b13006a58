# From `jobcheck-admin import`: 5 nodes, 1 partition, fingerprint fa55f406.
version: 1
name: throwaway
slurm_version: "22.05.8"
allocation: core
default_cpus_per_gpu: 4

nodes:
  a[1-3]:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 1M
    gres: gpu:1
  b[1-2]:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 1M
    gres: gpu:2

partitions:
  slurmpar:
    nodes: a[1-3],b[1-2]
    default: true

licenses: {}

reservations: {}
