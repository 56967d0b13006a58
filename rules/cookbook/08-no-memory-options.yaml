# Where memory follows from the CPUs, a job may not ask for any.
version: 1
cluster: cluster.yaml
checks:
  - id: no-memory-options
    when: job.partition == "standard"
    require: not given.mem
    message: In {job.partition}, memory comes with the CPUs.
    hint: Leave out the memory option, and ask for more CPUs to get more memory.
