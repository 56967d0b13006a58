# A job that names no account gets the user's default one, and is refused if there is none.
version: 1
cluster: cluster.yaml
rewrites:
  - id: default-account
    when: user.default_account != ""
    default: {account: "{user.default_account}"}
checks:
  - id: no-account
    require: job.account != ""
    message: The job names no account, and you have no default one.
    hint: Add --account=NAME, or ask to join a project.
