# From `jobcheck-admin import`: 4 nodes, 5 partitions, fingerprint f4fcc259.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
default_mem_per_gpu: 30000M
default_cpus_per_gpu: 3
one_task_per_core: true

nodes:
  a1:
    cpus: 24
    sockets: 1
    cores_per_socket: 24
    memory: 257626M
    gres: gpu:rtx_3090:8
  b1:
    cpus: 128
    sockets: 1
    cores_per_socket: 64
    threads_per_core: 2
    memory: 257777M
    gres: gpu:rtx_2080:2
  c1:
    cpus: 40
    sockets: 2
    cores_per_socket: 10
    threads_per_core: 2
    memory: 64321M
    gres: gpu:titan:2
  d1:
    cpus: 20
    sockets: 1
    cores_per_socket: 10
    threads_per_core: 2
    memory: 64124M
    gres: gpu:quadro:1

partitions:
  all:
    nodes: a1,b1,c1,d1
  goedel:
    nodes: a1
    default: true
  turing:
    nodes: b1
    default_cpus_per_gpu: 8
  hydra:
    nodes: c1
    default_cpus_per_gpu: 10
  fear:
    nodes: d1
    default_mem_per_gpu: 60000M
    default_cpus_per_gpu: 10

licenses: {}
