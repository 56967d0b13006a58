version: 1
rules: 51-site-flag.yaml
cases:
  - command: sbatch --killable
    facts: {groups: [staff]}
    verdict: accept
    rules: [killable]
    job: {account: killable-1, qos: preemptible, partition: general}
  - command: sbatch -A phys
    verdict: accept
    rules: []
    job: {account: phys}
  - command: sbatch --killable -A phys
    facts: {groups: [guests]}
    verdict: accept
    rules: [killable]
    job: {account: killable}
