# From `jobcheck-admin import`: 10 nodes, 5 partitions, fingerprint 907bea39.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
one_task_per_core: true

nodes:
  a[1-2],b1:
    cpus: 128
    sockets: 2
    cores_per_socket: 32
    threads_per_core: 2
    memory: 980G
    gres: gpu:8
  b2:
    cpus: 128
    sockets: 2
    cores_per_socket: 32
    threads_per_core: 2
    memory: 490G
    gres: gpu:8
  c1:
    cpus: 256
    sockets: 2
    cores_per_socket: 64
    threads_per_core: 2
    memory: 490G
  r1:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 489G
    gres: gpu:8
  r2:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 244G
    gres: gpu:8
  s[1-2]:
    cpus: 24
    sockets: 1
    cores_per_socket: 12
    threads_per_core: 2
    memory: 91G
    gres: gpu:2
  s3:
    cpus: 24
    sockets: 1
    cores_per_socket: 12
    threads_per_core: 2
    memory: 122G
    gres: gpu:2

partitions:
  a100:
    nodes: a[1-2]
    max_time: 168h
    default_time: 1h
    default_mem_per_cpu: 7000M
    default_cpus_per_gpu: 16
  a6000:
    nodes: b[1-2]
    max_time: 168h
    default_time: 1h
    default_mem_per_cpu: 7000M
    default_cpus_per_gpu: 16
  rtx2080ti:
    nodes: r[1-2]
    max_time: 168h
    default_time: 1h
    default_mem_per_cpu: 5700M
    default_cpus_per_gpu: 4
  rtx2080ti_sm:
    nodes: s[1-3]
    default: true
    max_time: 336h
    default_time: 1h
    default_mem_per_cpu: 3700M
    default_cpus_per_gpu: 12
  cpu:
    nodes: c1
    max_time: 720h
    default_time: 1h
    default_mem_per_cpu: 1000M

licenses: {}

reservations: {}
