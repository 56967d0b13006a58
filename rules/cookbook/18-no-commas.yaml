# A constraint may not be written with commas.
version: 1
cluster: cluster.yaml
checks:
  - id: no-commas
    require: job.constraint not like "*,*"
    message: A comma in a constraint could mean "and" or "or".
    hint: Write -C '{join(job.features, "&")}' for all, or -C '{join(job.features, "|")}' for any.
