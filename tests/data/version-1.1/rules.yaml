# Frozen: the keys and fields that 1.1.0 added. journal.jsonl is what a controller wrote with it.
version: 1
journal: ../log/journal.jsonl
tables:
  limits: {user2: {jobs: 1}, "*": {jobs: 5, time: 1h}}
let:
  files: "[job.output, job.error]"
rewrites:
  - id: log
    when: '"log" in job.args'
    set: {output: /tmp/log}
checks:
  - use: max-active
    limit: limits[user.name].jobs
  - id: quiet
    about: No mail, and no output in /etc.
    until: 2099-01-01
    cause: qos
    except: [{groups: nobody}, {users: user1, until: 2020-01-01}]
    require: len(job.mail_type) == 0 and not any(f like "/etc/*" for f in files)
  - id: known
    require: job.group != "" and cluster.now > 0
