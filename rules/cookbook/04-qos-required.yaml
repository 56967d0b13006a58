# A job must name its QOS.
version: 1
cluster: cluster.yaml
checks:
  - id: qos-required
    require: given.qos
    message: The job names no QOS.
    hint: Add --qos=normal.
