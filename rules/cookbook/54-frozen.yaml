# Some fields cannot be changed after submission, and the time limit can only fall.
version: 1
cluster: cluster.yaml
checks:
  - id: frozen
    frozen: [partition, account, qos]
  - id: time-only-falls
    require: job.time <= old.time
    message: A queued job's time limit cannot be raised above {old.time}.
    hint: Cancel the job and submit it again.
