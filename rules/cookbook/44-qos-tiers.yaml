# The QOS regular becomes the first tier that holds the job.
version: 1
cluster: cluster.yaml
tables:
  tiers:
    - {qos: regular-short, time: 6h, nodes: 64}
    - {qos: regular-medium, time: 24h, nodes: 16}
    - {qos: regular-long, time: 7d, nodes: 4}
rewrites:
  - id: qos-tiers
    when: job.qos == "regular"
    set:
      qos: "{first([t.qos for t in tiers if job.time <= t.time and job.nodes <= t.nodes], job.qos)}"
checks:
  - id: no-tier
    require: job.qos != "regular"
    message: No tier of the QOS regular holds {job.nodes} nodes for {job.time}.
    hint: Ask for less time or fewer nodes.
