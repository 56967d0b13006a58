# A job's dependency is recorded in its admin comment, which accounting keeps.
version: 1
cluster: cluster.yaml
rewrites:
  - id: record-dependency
    when: given.dependency
    add: {admin_comment: "dependency={job.dependency}"}
    quiet: true
