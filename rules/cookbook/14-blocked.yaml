# Jobs are refused if their user, account or QOS is on a list, which a script can keep.
version: 1
cluster: cluster.yaml
data:
  blocked: data/blocked.yaml
checks:
  - id: blocked
    require: user.name not in blocked["users"] and job.account not in blocked["accounts"]
      and job.qos not in blocked["qos"]
    message: Your user, account or QOS is blocked.
    hint: Use another with --account or --qos, or ask the help desk.
