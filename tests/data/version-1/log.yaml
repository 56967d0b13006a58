version: 1
network: 1Gbit
rewrites:
  - use: fewest-nodes
checks:
  - {use: max-time, limit: 72h}
  - {use: max-time, id: long-job, limit: 24h, mode: warn}
  - {id: watched, require: job.name != "watched", mode: audit}
  - {use: max-active, limit: 7}
  - {use: max-running, limit: 5, users: 3}
