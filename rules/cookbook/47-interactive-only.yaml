# A partition takes only interactive jobs.
version: 1
cluster: cluster.yaml
checks:
  - id: interactive-only
    when: job.partition == "interactive"
    require: job.interactive
    message: The partition interactive takes no batch jobs.
    hint: Use salloc or srun, or --partition=short.
