# From `jobcheck-admin import`: 1 node, 1 partition, fingerprint b39c80da.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_node: 2000M
one_task_per_core: true

nodes:
  a1:
    cpus: 12
    sockets: 1
    cores_per_socket: 6
    threads_per_core: 2
    memory: 15788M
    gres: gpu:1

partitions:
  debug:
    nodes: a1
    default: true

licenses: {}

reservations: {}
