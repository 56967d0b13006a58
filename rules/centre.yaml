# For a computing centre, where accounts and QOS decide what runs. The limits stay in Slurm's database.
# These rules refuse a job that those limits would leave waiting for ever, and say what to type instead.
version: 1
cluster: centre.cluster.yaml  # an example; write your own with `jobcheck-admin import --accounts`

rewrites:
  - use: pick-partition

checks:
  - use: fits-cluster
  - use: fits-account
