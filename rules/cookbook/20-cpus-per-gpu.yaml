# A job takes exactly its GPUs' share of a node's CPUs.
version: 1
cluster: cluster.yaml
tables:
  cpus_per_gpu: {ai: 14, "*": 16}
checks:
  - id: cpus-per-gpu
    when: job.gpus > 0
    require: job.cpus == cpus_per_gpu[job.partition] * job.gpus
    message: In {job.partition}, a GPU comes with {cpus_per_gpu[job.partition]} CPUs.
    hint: Ask for {cpus_per_gpu[job.partition] * job.gpus} CPUs in all.
