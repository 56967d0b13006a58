# Each QOS has a shortest and a longest time limit.
version: 1
cluster: cluster.yaml
tables:
  bounds:
    short: {least: 1min, most: 4h}
    long: {least: 24h, most: 7d}
checks:
  - id: time-bounds
    when: job.qos in bounds
    require: job.time >= bounds[job.qos].least and job.time <= bounds[job.qos].most
    message: The QOS {job.qos} is for jobs of {bounds[job.qos].least} to {bounds[job.qos].most}.
    hint: Change --time, or use --qos=normal.
