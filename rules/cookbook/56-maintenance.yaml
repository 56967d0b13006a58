# A job that cannot finish before the next maintenance draws a warning.
version: 1
cluster: cluster.yaml
checks:
  - id: maintenance
    mode: warn
    require: job.time <= cluster.until_maintenance
    message: Maintenance starts in {cluster.until_maintenance}, so the job will wait until after it.
    hint: To run before, ask for less than --time={cluster.until_maintenance}.
