# A job of several nodes gets one switch, and a job with no comment gets its name.
version: 1
cluster: cluster.yaml
rewrites:
  - id: one-switch
    when: job.nodes > 1
    set: {switches: 1}
  - id: name-as-comment
    when: given.name
    default: {comment: "{job.name}"}
    quiet: true
