version: 1
slurm_version: "22.05.8"
tracks_memory: true
allocation: cpu
nodes:
  n[1-4]: {cpus: 24, sockets: 2, cores_per_socket: 12, threads_per_core: 1, memory: 64000M, reserved_cpus: 2, reserved_memory: 4000M, features: [ib, left]}
  h[1-2]: {cpus: 32, sockets: 2, cores_per_socket: 8, threads_per_core: 2, memory: 128000M, reserved_cpus: 2, reserved_memory: 8000M, features: [ib, right], gres: "gpu:l4:2"}
partitions:
  batch: {nodes: "n[1-4],h[1-2]", default_mem_per_cpu: 2000M, default: true, exclusive: true, max_time: "12:00:00"}
  large: {nodes: "n[1-4]", exclusive: true, min_nodes: 2, max_time: 2-00:00:00}
  shared: {nodes: "n4,h[1-2]", default_mem_per_cpu: 1000M, max_cpus_per_node: 16, max_time: "12:00:00"}
