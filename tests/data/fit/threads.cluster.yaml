version: 1
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
nodes:
  thin[1-3]: {cpus: 16, sockets: 2, cores_per_socket: 4, threads_per_core: 2, memory: 32000M, features: [old, rack1]}
  wide[1-2]: {cpus: 48, sockets: 2, cores_per_socket: 12, threads_per_core: 2, memory: 96000M, tmp: 20000M, features: [new, rack1]}
  fat1: {cpus: 32, sockets: 4, cores_per_socket: 8, threads_per_core: 1, memory: 256000M, tmp: 80000M, features: [new, rack2]}
partitions:
  all: {nodes: "thin[1-3],wide[1-2],fat1", default_mem_per_cpu: 1000M, default: true, max_time: 1-00:00:00}
  capped: {nodes: "thin[1-3],wide[1-2]", default_mem_per_cpu: 1000M, max_mem_per_cpu: 2000M, max_nodes: 3, max_time: "4:00:00"}
  bigmem: {nodes: "wide[1-2],fat1", default_mem_per_cpu: 4000M, max_mem_per_cpu: 8000M, max_time: 7-00:00:00}
