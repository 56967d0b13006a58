# From `jobcheck-admin import`: 6 nodes, 3 partitions, fingerprint 22209ad1.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  a[1-2]:
    cpus: 32
    sockets: 2
    cores_per_socket: 16
    memory: 250G
    features: [amd, nvlink]
    gres: gpu:a100:4
  c1:
    cpus: 16
    sockets: 2
    cores_per_socket: 8
    memory: 64000M
    features: [amd]
  m[1-2]:
    cpus: 24
    sockets: 2
    cores_per_socket: 12
    memory: 125G
    features: [intel]
    gres: gpu:v100:2,gpu:t4:1
  t1:
    cpus: 8
    sockets: 2
    cores_per_socket: 4
    memory: 48000M
    features: [intel]
    gres: gpu:t4:2,fpga:2

partitions:
  main:
    nodes: a[1-2],c1,m[1-2],t1
    default: true
    max_time: 48h
    default_mem_per_cpu: 2000M
  train:
    nodes: a[1-2],m[1-2]
    max_time: 48h
    default_mem_per_cpu: 2000M
    default_mem_per_gpu: 30000M
    default_cpus_per_gpu: 4
  debug:
    nodes: m[1-2],t1
    max_time: 1h
    max_nodes: 2
    default_mem_per_node: 8000M
    max_mem_per_node: 64000M
