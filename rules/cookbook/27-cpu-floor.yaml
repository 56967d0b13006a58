# A partition demands a least number of CPUs.
version: 1
cluster: cluster.yaml
checks:
  - id: cpu-floor
    when: job.partition == "highmem"
    require: job.cpus >= 96
    message: highmem is for jobs of at least 96 CPUs, and this one has {job.cpus}.
    hint: Use --partition=bigmem, or --ntasks=96.
