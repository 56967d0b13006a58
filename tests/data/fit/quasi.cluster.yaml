# From `jobcheck-admin import`: 5 nodes, 1 partition, fingerprint 888bd42e.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
one_task_per_core: true

nodes:
  a[1-3]:
    cpus: 24
    sockets: 1
    cores_per_socket: 12
    threads_per_core: 2
    memory: 128701M
  b[1-2]:
    cpus: 24
    sockets: 1
    cores_per_socket: 12
    threads_per_core: 2
    memory: 128669M

partitions:
  qdisk:
    nodes: a[1-3],b[1-2]
    default: true

licenses: {}
