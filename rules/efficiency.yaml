# A centre that minds its energy use. `jobcheck --history` tells users what their past runs needed.
version: 1

checks:
  - use: time-required
  - id: idle-cores
    when: given.mem and not job.exclusive
    require: job.mem_per_cpu <= 32G
    mode: warn
    message: "{job.mem} for {job.cpus} CPUs leaves the node's other cores idle."
    hint: Ask for what the program uses; seff JOBID shows that for a past run.

advice:
  - use: checkpoint-signal
    over: 12h
    plugin: true
