# Jobs in standard get whole nodes, and jobs in serial share theirs.
version: 1
cluster: cluster.yaml
rewrites:
  - id: whole-nodes
    when: job.partition == "standard"
    set: {exclusive: true}
  - id: shared-nodes
    when: job.partition == "serial"
    set: {exclusive: false}
