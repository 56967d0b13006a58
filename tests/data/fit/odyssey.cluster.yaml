# From `jobcheck-admin import`: 11 nodes, 9 partitions, fingerprint 888cfe90.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_cpu: 100M

nodes:
  a[1-4]:
    cpus: 64
    sockets: 4
    cores_per_socket: 16
    memory: 264499M
  e1:
    cpus: 24
    sockets: 2
    cores_per_socket: 6
    threads_per_core: 2
    memory: 24020M
  f1:
    cpus: 12
    sockets: 2
    cores_per_socket: 6
    memory: 48258M
  g[1-2]:
    cpus: 32
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 32961M
    features: [gpu]
  k1:
    cpus: 8
    sockets: 2
    cores_per_socket: 4
    memory: 11901M
  m1:
    cpus: 64
    sockets: 4
    cores_per_socket: 16
    memory: 516842M
  n1:
    cpus: 64
    sockets: 4
    cores_per_socket: 8
    threads_per_core: 2
    memory: 516857M

partitions:
  serial_requeue:
    nodes: a[1-4],e1,f1,g[1-2],k1,m1,n1
    default: true
    max_time: 24h
    max_nodes: 1
  general:
    nodes: a[1-2]
    max_time: 168h
  interact:
    nodes: a3
    max_time: 72h
  unrestricted:
    nodes: a4
  bigmem:
    nodes: m1
  hsph:
    nodes: n1
  gpgpu:
    nodes: g[1-2]
  eldorado:
    nodes: e1,f1
  priority:
    nodes: a[1-4],e1,f1,g[1-2],k1,m1,n1

licenses: {}

reservations: {}
