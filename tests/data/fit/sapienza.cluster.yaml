# From `jobcheck-admin import`: 12 nodes, 4 partitions, fingerprint 48ff6ee3.
version: 1
name: throwaway
slurm_version: "22.05.8"
allocation: core

nodes:
  a[1-4]:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 257566M
  b[1-2]:
    cpus: 32
    sockets: 2
    cores_per_socket: 16
    memory: 257566M
  g1:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 257566M
    gres: gpu:quadro_rtx_6000:1
  h[1-3]:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 257566M
    gres: gpu:quadro_rtx_6000:2
  m[1-2]:
    cpus: 64
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 1027678M

partitions:
  admin:
    nodes: a1
    default_mem_per_node: 8G
  department_only:
    nodes: a2,h[1-2],m1
    max_time: 72h
    max_nodes: 8
    default_mem_per_node: 8G
  multicore:
    nodes: a3
    max_time: 6h
    max_nodes: 1
    default_mem_per_node: 8G
  students:
    nodes: a4,b[1-2],g1,h3,m2
    default: true
    max_time: 24h
    max_nodes: 1
    max_cpus_per_node: 8
    default_mem_per_node: 8G
    max_mem_per_node: 32G

licenses: {}

reservations: {}
