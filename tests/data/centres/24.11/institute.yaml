# From `jobcheck-admin import`: 8 nodes, 4 partitions, fingerprint 55092a36.
version: 1
name: throwaway
slurm_version: "24.11.5"
tracks_memory: true
default_mem_per_cpu: 1500M
accounting: true
enforces_associations: true
enforces_limits: true

nodes:
  b[1-2]:
    cpus: 20
    sockets: 2
    cores_per_socket: 10
    memory: 96000M
  v1:
    cpus: 16
    sockets: 1
    cores_per_socket: 16
    memory: 64000M
    gres: gpu:t4:4
  v2:
    cpus: 16
    sockets: 1
    cores_per_socket: 16
    memory: 64000M
    gres: gpu:l40:4
  w[1-4]:
    cpus: 12
    sockets: 1
    cores_per_socket: 12
    memory: 48000M

partitions:
  main:
    nodes: w[1-4]
    default: true
    max_time: 72h
    qos: main
  genomics:
    nodes: b[1-2]
    default_time: 12h
    allow_accounts: [genomics]
  vision:
    nodes: v[1-2]
    max_time: 24h
    deny_accounts: [guests]
  scavenge:
    nodes: b[1-2]
    max_time: 6h
    qos: scavenge

licenses:
  comsol: 4

qos:
  normal: {}
  main:
    max_tres_per_user: "cpu=36"
    max_wall: 48h
  scavenge:
    flags: [DenyOnLimit]
    max_tres_per_account: "cpu=24,mem=100G"
  long:
    flags: [OverPartQOS, PartitionTimeLimit]
    max_tres_per_job: "cpu=12"
    max_wall: 336h
  boost:
    flags: [DenyOnLimit]
    max_tres_per_job: "cpu=48"
    max_tres_per_node: "cpu=10"
  frozen:
    grp_jobs: 0

reservations: {}

associations:
  - {account: genomics, grp_tres: "license/comsol=2", max_tres_mins_per_job: "cpu=40000"}
  - {account: guests, max_tres_per_job: "cpu=8,node=1", max_wall: 12h, max_submit_jobs: 4}
  - {account: imaging, grp_tres: "mem=150G,gres/gpu=6"}
  - {account: root}
  - {user: root, account: root, default: true}
  - {user: user1, account: genomics, default: true}
  - {user: user1, account: imaging, partition: vision, max_tres_per_job: "gres/gpu:l40=1"}
  - {user: user2, account: imaging, partition: main, default: true}
  - {user: user2, account: imaging, partition: vision, max_tres_per_job: "gres/gpu=3", max_wall: 8h}
  - {user: user3, account: guests, default: true}
  - {user: user4, account: genomics}
  - {user: user4, account: genomics, partition: genomics, grp_tres: "cpu=16"}
  - {user: user4, account: guests, default: true}
