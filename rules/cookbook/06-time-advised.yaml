# A job with no time limit is accepted, with advice to give one.
version: 1
cluster: cluster.yaml
checks:
  - use: time-required
    mode: warn
    message: The job gives no time limit, so it is scheduled as if it took {job.time}.
    hint: It will start sooner with a limit, such as --time=2:00:00.
