# From `jobcheck-admin import`: 2 nodes, 2 partitions, fingerprint 5f99dd0a.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true
allocation: core
one_task_per_core: true

nodes:
  c1:
    cpus: 40
    sockets: 1
    cores_per_socket: 20
    threads_per_core: 2
    memory: 125G
    features: [cpu_only, sapphirerapids, w7]
  g1:
    cpus: 128
    sockets: 2
    cores_per_socket: 32
    threads_per_core: 2
    memory: 250G
    features: [rtxpro6000, blackwell, vram96, shard]
    gres: gpu:2

partitions:
  short:
    nodes: c1,g1
    default: true
    max_time: 4h
    default_time: 1h
    default_mem_per_cpu: 1G
  gpu_big:
    nodes: g1
    default_time: 24h
    default_cpus_per_gpu: 2

licenses: {}

reservations: {}
