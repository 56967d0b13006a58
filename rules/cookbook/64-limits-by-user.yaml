# Some users have limits of their own. A row leaves out what it shares with "*".
version: 1
cluster: cluster.yaml
tables:
  limits:
    pipeline: {jobs: 500}
    modeller: {time: 14d}
    "*": {jobs: 25, time: 3d}
checks:
  - use: max-active
    limit: limits[user.name].jobs
  - use: max-time
    limit: limits[user.name].time
