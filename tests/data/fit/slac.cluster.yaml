# From `jobcheck-admin import`: 9 nodes, 5 partitions, fingerprint e8b73ded.
version: 1
name: throwaway
slurm_version: "22.05.8"
tracks_memory: true

nodes:
  p1:
    cpus: 48
    sockets: 2
    cores_per_socket: 12
    threads_per_core: 2
    memory: 257330M
    features: ["CPU_GEN:HSW", "CPU_SKU:E5-2670v3", "CPU_FRQ:2.30GHz", "GPU_GEN:PSC", "GPU_SKU:GTX1080TI", "GPU_MEM:11GB", "GPU_CC:6.1"]
    gres: gpu:geforce_gtx_1080_ti:8
  q[1-2]:
    cpus: 48
    sockets: 2
    cores_per_socket: 12
    threads_per_core: 2
    memory: 257336M
    features: ["CPU_GEN:HSW", "CPU_SKU:E5-2670v3", "CPU_FRQ:2.30GHz", "GPU_GEN:PSC", "GPU_SKU:GTX1080TI", "GPU_MEM:11GB", "GPU_CC:6.1"]
    gres: gpu:geforce_gtx_1080_ti:10
  t[1-3]:
    cpus: 48
    sockets: 2
    cores_per_socket: 12
    threads_per_core: 2
    memory: 191552M
    features: ["CPU_GEN:SKX", "CPU_SKU:5118", "CPU_FRQ:2.30GHz", "GPU_GEN:TUR", "GPU_SKU:RTX2080TI", "GPU_MEM:11GB", "GPU_CC:7.5"]
    gres: gpu:geforce_rtx_2080_ti:10
  v[1-3]:
    cpus: 32
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 191567M
    features: ["CPU_GEN:SKX", "CPU_SKU:4110", "CPU_FRQ:2.10GHz", "GPU_GEN:VLT", "GPU_SKU:V100", "GPU_MEM:32GB", "GPU_CC:7.0"]
    gres: gpu:v100:4

partitions:
  shared:
    nodes: p1,q[1-2],t[1-3],v[1-3]
    default: true
    max_time: 168h
    default_time: 4h
    priority_tier: 10
    default_mem_per_cpu: 2000M
    strict_in_lists: true
  ml:
    nodes: t1
    default_time: 4h
    priority_tier: 50
    default_mem_per_cpu: 4000M
    strict_in_lists: true
  neutrino:
    nodes: v[1-2]
    default_time: 24h
    priority_tier: 50
    default_mem_per_cpu: 4000M
    strict_in_lists: true
  cryoem:
    nodes: q[1-2],t2,v3
    default_time: 24h
    priority_tier: 50
    default_mem_per_cpu: 4000M
    strict_in_lists: true
  atlas:
    nodes: p1,t3
    default_time: 24h
    priority_tier: 50
    default_mem_per_cpu: 4000M
    strict_in_lists: true

licenses: {}
