# The SPANK flag --killable selects an account by group, a QOS and a partition.
version: 1
cluster: cluster.yaml
options: {killable: none}
tables:
  accounts: {staff: killable-1, students: killable-2}
rewrites:
  - id: killable
    when: '"killable" in job.options'
    set:
      account: '{first([accounts[g] for g in accounts if g in user.groups], "killable")}'
      qos: preemptible
      partition: general
