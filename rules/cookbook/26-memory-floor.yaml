# Small jobs are refused in bigmem, and elsewhere raised to a floor.
version: 1
cluster: cluster.yaml
rewrites:
  - id: raise-memory
    when: job.mem < 512M
    set: {mem: 512M}
checks:
  - id: memory-floor
    when: job.partition == "bigmem"
    require: job.mem >= 700G
    message: bigmem is for jobs of at least 700 GiB a node, and this one has {job.mem}.
    hint: Use --partition=cpu, or --mem=700G.
