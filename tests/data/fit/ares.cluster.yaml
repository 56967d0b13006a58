# From `jobcheck-admin import`: 6 nodes, 3 partitions, fingerprint c5d22e4d.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true

nodes:
  a[1-6]:
    cpus: 48
    sockets: 2
    cores_per_socket: 24
    memory: 184800M

partitions:
  plgrid:
    nodes: a[1-6]
    default: true
    max_time: 72h
    default_time: 15min
    default_mem_per_cpu: 3850M
  plgrid-now:
    nodes: a[1-6]
    max_time: 12h
    default_mem_per_cpu: 3850M
  plgrid-testing:
    nodes: a[1-6]
    max_time: 1h
    max_nodes: 2
    default_mem_per_cpu: 3850M

licenses: {}

reservations: {}
