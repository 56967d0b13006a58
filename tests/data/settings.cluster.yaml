version: 1
name: throwaway
tracks_memory: true
allocation: core
default_mem_per_cpu: 1000M
default_mem_per_gpu: 3000M
max_mem_per_node: 60000M
default_cpus_per_gpu: 2
one_task_per_core: true
max_array_size: 5000
max_tasks_per_node: 100
max_node_count: 20

nodes:
  boards:
    cpus: 12
    sockets: 4
    cores_per_socket: 3
    memory: 64000M
    tmp: 10G
    features: ["null", "10g"]
  cloud[1-2]:
    cpus: 2
    sockets: 2
    cores_per_socket: 1
    memory: 64000M
  later:
    cpus: 4
    sockets: 4
    cores_per_socket: 1
    memory: 64000M
  mixed:
    cpus: 8
    sockets: 8
    cores_per_socket: 1
    memory: 64000M
    gres: gpu:a100:2,gpu:t4:1,bandwidth:4096
  smt[08-10]:
    cpus: 16
    sockets: 2
    cores_per_socket: 4
    threads_per_core: 2
    memory: 64000M
    reserved_cpus: 2
    reserved_memory: 2G

partitions:
  all:
    nodes: boards,cloud[1-2],later,mixed,smt[08-10]
    default: true
    max_time: 90min
    default_time: 30min
    min_nodes: 1
    max_nodes: 3
  "no":
    nodes: smt[08-09]
    exclusive: true
    allow_groups: [staff]
    hidden: true
    needs_reservation: true
  gpu:
    nodes: mixed
    priority_tier: 7
    default_mem_per_node: 512M
    default_mem_per_gpu: 4G
    max_mem_per_cpu: 8000M
    default_cpus_per_gpu: 3
  old:
    nodes: boards
    max_cpus_per_node: 6
    closed: true
    alternate: all
    root_only: true
  paid:
    nodes: smt10
    allocation: socket
    allow_accounts: [a, b]
    deny_qos: [low]
  empty:
    nodes: []
    deny_accounts: [c]
    allow_qos: [high]
