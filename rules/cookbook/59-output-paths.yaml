# Output goes to a log folder by default, and never to a file system that the nodes cannot write.
version: 1
cluster: cluster.yaml
rewrites:
  - id: log-folder
    when: job.work_dir like "/common/*"
    default: {output: "/scratch/{user.name}/%x-%j.out"}
checks:
  - id: writable-output
    require: not any(path like "/common/*" for path in [job.output, job.error])
    message: The nodes cannot write to /common.
    hint: Give --output and --error a path under /scratch.
