# From `jobcheck-admin import`: 12 nodes, 4 partitions, fingerprint 441032fa.
version: 1
name: throwaway
slurm_version: "24.11.5"
tracks_memory: true
allocation: core
default_mem_per_cpu: 1000M
accounting: true
enforces_associations: true
enforces_qos: true
enforces_limits: true
enforces_safe: true

nodes:
  g[1-3]:
    cpus: 24
    sockets: 2
    cores_per_socket: 12
    memory: 192000M
    gres: gpu:4
  n[1-8],s1:
    cpus: 32
    sockets: 2
    cores_per_socket: 8
    threads_per_core: 2
    memory: 125G

partitions:
  standard:
    nodes: n[1-8]
    default: true
    max_time: 24h
    exclusive: true
    deny_qos: [serial, gpu]
  capability:
    nodes: n[1-8]
    max_time: 12h
    min_nodes: 4
    exclusive: true
    allow_qos: [large, testing]
  serial:
    nodes: s1
    max_time: 48h
    default_time: 2h
    allow_qos: [serial]
  gpu:
    nodes: g[1-3]
    max_time: 24h
    default_time: 1h
    allow_qos: [gpu, short]
    billing_weights: "CPU=1,GRES/gpu=20"

licenses: {}

qos:
  normal: {}
  standard:
    flags: [DenyOnLimit]
    max_tres_per_job: "node=4"
    max_wall: 24h
    max_submit_jobs: 6
  short:
    flags: [DenyOnLimit]
    max_tres_per_job: "node=2"
    max_tres_per_user: "gres/gpu=4"
    max_wall: 20min
  large:
    flags: [DenyOnLimit]
    min_tres_per_job: "node=5"
    max_wall: 12h
  testing:
    flags: [PartitionMinNodes]
    grp_tres: "node=6"
    max_wall: 1h
  serial:
    flags: [DenyOnLimit]
    max_tres_per_user: "cpu=8,mem=48G"
  gpu:
    max_tres_per_job: "billing=200"
    min_tres_per_job: "gres/gpu=1"
    max_tres_mins_per_job: "gres/gpu=4800"
  low:
    limit_factor: 2
    usage_factor: 0
    max_wall: 6h

reservations: {}

associations:
  - {account: e100, default_qos: standard, grp_tres_mins: "cpu=150000"}
  - {account: e100-a, parent: e100}
  - {account: e100-b, parent: e100, grp_tres: "node=3", grp_tres_mins: "cpu=30000,gres/gpu=2000"}
  - {account: e200, default_qos: standard, grp_tres_run_mins: "cpu=70000"}
  - {account: root}
  - {account: spent, default_qos: standard, grp_tres_mins: "cpu=0"}
  - {user: root, account: root, default: true}
  - {user: user1, account: e100-a, default: true, qos: [standard, short, large, serial, gpu, low]}
  - {user: user1, account: e200, qos: [standard, short, testing, serial, gpu]}
  - {user: user2, account: e100-b, default: true, qos: [standard, short, large, serial, gpu, low]}
  - {user: user3, account: e200, default: true, qos: [standard, short, testing, serial, gpu]}
  - {user: user3, account: spent, qos: [standard, short]}
  - {user: user4, account: e200, default: true, qos: [standard, short, testing, serial, gpu], grp_wall: 10h}
