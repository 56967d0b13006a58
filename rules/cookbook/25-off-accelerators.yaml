# A job with no GPU or FPGA is kept off the nodes that have them.
version: 1
cluster: cluster.yaml
rewrites:
  - id: off-accelerators
    when: job.gpus == 0 and "fpga" not in job.resources
    add: {constraint: cpuonly}
