# Pluton, the cluster of the Universidade da Coruña, after version 2.2 of its user's guide:
# 25 nodes with 512 cores, 19 GPUs and 3 Xeon Phi.
# Jobs get whole cores, so `cpus` counts those and not their threads.
version: 1
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  compute-0-[0-12]:
    cpus: 16
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 64000M
    features: [BeeOND]
    gres: gpu:K20:1
  compute-0-13:
    cpus: 16
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 64000M
    features: [BeeOND]
    gres: gpu:K40:1
  compute-0-14:
    cpus: 16
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 64000M
    features: [BeeOND]
    gres: mic:1
  compute-0-15:
    cpus: 16
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 64000M
    features: [BeeOND]
    gres: gpu:K20:3
  compute-0-16:
    cpus: 16
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 64000M
    features: [BeeOND]
    gres: mic:2
  compute-1-[0-1]:
    cpus: 24
    sockets: 2
    cores_per_socket: 12
    threads_per_core: 2
    memory: 125G
    features: [BeeOND]
  compute-2-0:
    cpus: 32
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 250G
    features: [BeeOND, SSD]
    gres: gpu:T4:2
  compute-2-[1-5]:
    cpus: 32
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 250G
    features: [BeeOND, SSD]

partitions:
  compute0:
    nodes: compute-0-[0-16]
    default: true
    max_time: 72h
    default_mem_per_cpu: 3850M
    max_mem_per_node: 61600M
  compute1:
    nodes: compute-1-[0-1]
    max_time: 72h
    default_mem_per_cpu: 5200M
    max_mem_per_node: 124800M
  compute2:
    nodes: compute-2-[0-5]
    max_time: 72h
    default_mem_per_cpu: 7900M
    max_mem_per_node: 252800M
