# From `jobcheck-admin import`: 11 nodes, 4 partitions, fingerprint 8330fc79.
version: 1
name: throwaway
slurm_version: "26.05.3"
tracks_memory: true
allocation: core
default_mem_per_cpu: 2000M
accounting: true
enforces_associations: true
enforces_qos: true
enforces_limits: true

nodes:
  a[1-2]:
    cpus: 32
    sockets: 2
    cores_per_socket: 16
    memory: 250G
    gres: gpu:a100:4
  c[1-6]:
    cpus: 16
    sockets: 2
    cores_per_socket: 8
    memory: 64000M
  h1:
    cpus: 32
    sockets: 2
    cores_per_socket: 16
    memory: 500G
  t[1-2]:
    cpus: 8
    sockets: 1
    cores_per_socket: 8
    memory: 32000M
    gres: gpu:v100:2

partitions:
  batch:
    nodes: c[1-6]
    default: true
    max_time: 48h
    default_time: 1h
    max_nodes: 4
  highmem:
    nodes: h1
    max_time: 24h
    default_time: 1h
    deny_qos: [dev]
    qos: highmem
  accel:
    nodes: a[1-2]
    max_time: 24h
    default_time: 1h
    allow_qos: [normal, dev, urgent]
    qos: accel
  course:
    nodes: t[1-2]
    max_time: 4h
    needs_reservation: true

licenses:
  matlab: 6
  ansys: 2

qos:
  normal:
    max_tres_per_user: "cpu=64"
    max_submit_jobs: 8
  dev:
    max_tres_per_job: "cpu=16,gres/gpu=2"
    max_wall: 30min
    max_jobs: 1
  week:
    flags: [PartitionTimeLimit]
    max_tres_per_job: "node=2"
    max_wall: 168h
  wide:
    flags: [PartitionMaxNodes]
    min_tres_per_job: "node=3"
    max_wall: 12h
  urgent:
    flags: [OverPartQOS]
    max_tres_per_user: "gres/gpu=8,gres/gpu:a100=8"
    max_wall: 4h
  accel:
    min_tres_per_job: "gres/gpu=1"
    max_tres_per_user: "gres/gpu=6,gres/gpu:a100=4"
  highmem:
    max_tres_per_job: "mem=400G"
    min_tres_per_job: "mem=64G"

reservations:
  class:
    partition: course
    nodes: t1
    accounts: [teaching]
  demo:
    partition: course
    nodes: t2
    users: [user1]

associations:
  - {account: chemistry, parent: science, grp_tres: "gres/gpu=3", max_wall: 36h}
  - {account: physics, parent: science}
  - {account: root}
  - {account: science, default_qos: normal, grp_tres: "cpu=80,license/matlab=4"}
  - {account: teaching, default_qos: normal, max_tres_per_job: "cpu=8,mem=32G", max_wall: 8h}
  - {user: root, account: root, default: true}
  - {user: user1, account: chemistry, qos: [normal, dev, week, wide]}
  - {user: user1, account: physics, default: true, qos: [normal, dev, week, wide, urgent]}
  - {user: user2, account: teaching, default: true, qos: [normal, dev]}
  - {user: user3, account: chemistry, default: true, qos: [normal, dev, week, wide]}
  - {user: user3, account: teaching, qos: [normal, dev]}
