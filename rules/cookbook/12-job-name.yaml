# A job's name must be short and plain, and not a reserved word.
version: 1
cluster: cluster.yaml
checks:
  - id: reserved-name
    require: upper(job.name) != "MAINT"
    message: The name {job.name} is kept for maintenance.
    hint: Choose another with --job-name.
  - id: plain-name
    require: job.name matches "[\w.+-]{0,64}"
    message: A job's name may have up to 64 letters, digits and the signs . _ + -.
    hint: Choose another with --job-name.
