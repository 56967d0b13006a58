# The imaginary cluster that the cookbook's examples run on.
version: 1
name: cookbook
slurm_version: "22.05.8"
tracks_memory: true
accounting: true
allocation: core
default_mem_per_cpu: 1G

nodes:
  n[001-064]: &plain
    sockets: 2
    cores_per_socket: 32
    memory: 256G
    features: [cpuonly, a, avx2, tmp01, tmp02]
  n[065-072]:
    <<: *plain
    features: [cpuonly, b, avx2, avx512, tmp01]
  g[01-08]:
    <<: *plain
    memory: 512G
    features: [a, avx2]
    gres: gpu:a100:4,shard:a100:16
  ai[01-04]:
    sockets: 2
    cores_per_socket: 56
    memory: 1T
    features: [b, avx2, avx512]
    gres: gpu:h100:8
  acc[1-2]:
    <<: *plain
    features: [a]
    gres: gpu:v100:2,mic:2,fpga:1
  m[1-4]:
    sockets: 4
    cores_per_socket: 48
    memory: 2T
    features: [cpuonly, avx2]

partitions:
  cpu: {nodes: "n[001-072]", default: true, max_time: 7d}
  standard: {nodes: "n[001-064]", max_time: 7d}
  general: {nodes: "n[001-072],g[01-08]", max_time: 7d}
  serial: {nodes: "n[065-072]", max_time: 7d, max_nodes: 1}
  htc: {nodes: "n[065-072]", max_time: 4h}
  short: {nodes: "n[001-072]", max_time: 4h}
  short-low: {nodes: "n[001-064]", max_time: 4h}
  short-high: {nodes: "n[065-072]", max_time: 4h}
  interactive: {nodes: "n[071-072]", max_time: 8h}
  cs: {nodes: "n[061-064]", max_time: 7d}
  private: {nodes: "m[3-4]", max_time: 7d, allow_groups: [physics]}
  gpu: {nodes: "g[01-08]", max_time: 3d}
  g: {nodes: "g[01-08]", max_time: 3d}
  ai: {nodes: "ai[01-04]", max_time: 3d}
  accel: {nodes: "acc[1-2]", max_time: 3d}
  bigmem: {nodes: "m[1-4]", max_time: 7d}
  highmem: {nodes: "m[1-2]", max_time: 7d}
