# A job that names no account is charged to the lab whose directory it runs in.
version: 1
cluster: cluster.yaml
rewrites:
  - id: account-from-directory
    when: job.work_dir matches '/org/[^/]+(/.*)?'
    default:
      account: "{capture(job.work_dir, '^/org/([^/]+)')}"
