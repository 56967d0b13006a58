# A job runs on nodes that mount the file system of its directory.
version: 1
cluster: cluster.yaml
rewrites:
  - id: feature-from-path
    when: job.work_dir matches '/groups/[^/]+/tmp\d+(/.*)?'
    add:
      constraint: "{capture(job.work_dir, '^/groups/[^/]+/([^/]+)')}"
