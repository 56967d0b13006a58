# A job must name its account, even if the user has a default one.
version: 1
cluster: cluster.yaml
checks:
  - id: account-required
    require: given.account
    message: The job names no account.
    hint: Add --account=NAME; sshare -U lists yours.
