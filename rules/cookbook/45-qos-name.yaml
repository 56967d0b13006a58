# The QOS short or long becomes the partition's own, such as g_short.
version: 1
cluster: cluster.yaml
rewrites:
  - id: qos-name
    when: job.qos in ["short", "long"]
    set: {qos: "{job.partition}_{job.qos}"}
