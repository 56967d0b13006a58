# A job may hold at most one of a licence.
version: 1
cluster: cluster.yaml
checks:
  - id: one-licence
    when: '"common" in job.license_counts'
    require: job.license_counts["common"] <= 1
    message: A job needs only one licence for the common file system.
    hint: Use --licenses=common.
