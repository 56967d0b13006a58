version: 1
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
nodes:
  a[1-2]: {cpus: 32, sockets: 2, cores_per_socket: 16, threads_per_core: 1, memory: 256000M, features: [amd, nvlink], gres: "gpu:a100:4"}
  m[1-2]: {cpus: 24, sockets: 2, cores_per_socket: 12, threads_per_core: 1, memory: 128000M, features: [intel], gres: "gpu:v100:2,gpu:t4:1"}
  t1: {cpus: 8, sockets: 2, cores_per_socket: 4, threads_per_core: 1, memory: 48000M, features: [intel], gres: "gpu:t4:2,fpga:2"}
  c1: {cpus: 16, sockets: 2, cores_per_socket: 8, threads_per_core: 1, memory: 64000M, features: [amd]}
partitions:
  main: {nodes: "a[1-2],m[1-2],t1,c1", default_mem_per_cpu: 2000M, default: true, max_time: 2-00:00:00}
  train: {nodes: "a[1-2],m[1-2]", default_mem_per_cpu: 2000M, default_cpus_per_gpu: 4, default_mem_per_gpu: 30000M, max_time: 2-00:00:00}
  debug: {nodes: "m[1-2],t1", default_mem_per_node: 8000M, max_mem_per_node: 64000M, max_nodes: 2, max_time: "1:00:00"}
