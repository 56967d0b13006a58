# A job with no time limit gets that of its QOS.
version: 1
cluster: cluster.yaml
tables:
  default_time: {short: 20min, "*": 2h}
rewrites:
  - id: default-time
    default:
      time: default_time[job.qos]
