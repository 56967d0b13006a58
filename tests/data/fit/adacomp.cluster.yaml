# From `jobcheck-admin import`: 4 nodes, 1 partition, fingerprint f4ec0e21.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_node: 64000M
one_task_per_core: true

nodes:
  a1:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 64027M
  g[1-2]:
    cpus: 104
    sockets: 2
    cores_per_socket: 26
    threads_per_core: 2
    memory: 257539M
    gres: gpu:8
  h1:
    cpus: 104
    sockets: 2
    cores_per_socket: 26
    threads_per_core: 2
    memory: 257542M
    gres: gpu:4

partitions:
  debug:
    nodes: a1,g[1-2],h1
    default: true

licenses: {}

reservations: {}
