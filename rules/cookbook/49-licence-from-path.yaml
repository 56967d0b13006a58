# A job in /common holds a licence, so that it waits while that file system is down.
version: 1
cluster: cluster.yaml
rewrites:
  - id: licence-from-path
    when: job.work_dir like ["/common", "/common/*"]
    add: {licenses: common}
