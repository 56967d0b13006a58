# A job must fit the envelope of each partition that it names.
version: 1
cluster: cluster.yaml
tables:
  most:
    cs: {cpus: 128, mem: 180G, nodes: 2}
    short: {cpus: 512, mem: 250G, nodes: 8}
checks:
  - id: envelope
    when: job.partition in most
    require: >-
      job.max_cpus <= most[job.partition].cpus and job.mem <= most[job.partition].mem
      and job.nodes <= most[job.partition].nodes
    message: >-
      A job in {job.partition} may have {most[job.partition].cpus} CPUs on
      {most[job.partition].nodes} nodes, with {most[job.partition].mem} on each.
    hint: Ask for less, or use --partition=cpu.
