# Sessions from srun, salloc or the portal go to their own partition.
version: 1
cluster: cluster.yaml
rewrites:
  - id: interactive-partition
    when: job.interactive or job.submit_host like "portal*"
    set: {partition: interactive}
