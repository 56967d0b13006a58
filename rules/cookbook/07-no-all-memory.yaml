# A job may not ask for all of a node's memory with --mem=0.
version: 1
cluster: cluster.yaml
checks:
  - id: all-memory
    require: not job.all_memory
    message: --mem=0 takes all of a node's memory.
    hint: Ask for what the program needs, such as --mem=8G.
