# Pluton, the cluster of the Universidade da Coruña, after version 2.2 of its user's guide:
# 25 nodes with 512 cores, 19 GPUs and 3 Xeon Phi.
version: 1
slurm_version: "22.05.8"
tracks_memory: true
allocation: core

nodes:
  compute-0-[0-12]: &compute0
    cpus: 16  # jobs get whole cores, so Slurm counts those and not their threads
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 64000M
    features: [BeeOND]
    gres: gpu:K20:1
  compute-0-13: {<<: *compute0, gres: "gpu:K40:1"}
  compute-0-14: {<<: *compute0, gres: "mic:1"}
  compute-0-15: {<<: *compute0, gres: "gpu:K20:3"}
  compute-0-16: {<<: *compute0, gres: "mic:2"}

  compute-1-[0-1]:
    cpus: 24
    sockets: 2
    cores_per_socket: 12
    threads_per_core: 2
    memory: 128000M
    features: [BeeOND]

  compute-2-[1-5]: &compute2
    cpus: 32
    sockets: 2
    cores_per_socket: 16
    threads_per_core: 2
    memory: 256000M
    features: [BeeOND, SSD]
  compute-2-0: {<<: *compute2, gres: "gpu:T4:2"}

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
