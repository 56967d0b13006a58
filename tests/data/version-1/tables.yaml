version: 1
tables:
  most_tasks: 32
  gpu_partitions: [gpu]
  cpus_per_gpu: {gpu: 4, "*": 1}
  tiers:
    - {qos: short, time: 6h}
    - {qos: medium, time: 24h}
data:
  banned: banned.txt
  owners: owners.yaml
  open: {exists: banned.txt}
  closed: {exists: no-such-file}
