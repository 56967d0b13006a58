# A cluster unlike Pluton: threads as CPUs, mixed GPUs, overlapping partitions with limits.
version: 1
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
nodes:
  a[1-3]: {cpus: 16, sockets: 2, cores_per_socket: 4, threads_per_core: 2, memory: 32000M, features: [old, r1]}
  b[1-2]: {cpus: 32, sockets: 2, cores_per_socket: 8, threads_per_core: 2, memory: 64000M, features: [new, r1], gres: "gpu:A:2,gpu:B:2"}
  c[1-2]: {cpus: 8, sockets: 1, cores_per_socket: 8, threads_per_core: 1, memory: 128000M, features: [new, r2], gres: "gpu:A:1"}
partitions:
  all: {nodes: "a[1-3],b[1-2],c[1-2]", default_mem_per_cpu: 1000M, default: true}
  capped: {nodes: "a[1-3],b[1-2]", default_mem_per_cpu: 1000M, max_mem_per_cpu: 2000M, max_nodes: 3}
  whole: {nodes: "a[1-3],c[1-2]", default_mem_per_node: 8000M, exclusive: true, min_nodes: 2}
