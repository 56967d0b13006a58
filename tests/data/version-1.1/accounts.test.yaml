# Frozen: the keys that 1.1.0 added to the cluster file.
version: 1
rules:
  checks: [use: fits-cluster, use: fits-account]
cluster:
  accounting: true
  enforces_associations: true
  enforces_qos: true
  enforces_limits: true
  enforces_safe: true
  bills_largest: true
  allows_missing_licenses: false
  nodes: {"n[1-4]": {cpus: 8, memory: 16G}}
  partitions: {main: {nodes: ALL, default: true, default_time: 1h, billing_weights: "CPU=2", strict_in_lists: true}}
  licenses: {matlab: 2}
  qos:
    normal:
      flags: [DenyOnLimit]
      limit_factor: 1
      usage_factor: 1
      max_tres_per_job: billing=32
      max_tres_per_node: cpu=8
      min_tres_per_job: cpu=1
      max_tres_per_user: cpu=32
      max_tres_per_account: cpu=32
      max_tres_mins_per_job: cpu=100000
      max_tres_run_mins_per_user: cpu=100000
      max_tres_run_mins_per_account: cpu=100000
      grp_tres_run_mins: cpu=100000
      max_jobs: 5
      max_jobs_per_account: 5
      grp_jobs: 5
      max_submit_jobs: 5
      max_submit_jobs_per_account: 9
      grp_submit_jobs: 9
  reservations:
    class: {partition: main, nodes: n1, users: [ann], accounts: [lab]}
  associations:
    - {account: faculty, grp_tres: node=3, grp_tres_mins: cpu=900000, used_tres_mins: cpu=5}
    - {account: lab, parent: faculty, qos: [normal], default_qos: normal, max_wall: 2h}
    - {user: ann, account: lab, default: true, grp_wall: 100h, used_wall: 1h}
facts: {user: ann}
cases:
  - {command: -N 2 -n 16 -t 120, verdict: accept, rules: []}
  - {command: -N 3 -n 17, verdict: reject, rules: [fits-account]}
  - {command: -N 4, verdict: reject, rules: [fits-account]}
  - {command: -t 121, verdict: reject, rules: [fits-account]}
  - {command: -a 1-6, verdict: reject, rules: [fits-account]}
  - {command: -L matlab:3, verdict: reject, rules: [fits-cluster]}
  - {command: --reservation=class -N 2, verdict: reject, rules: [fits-cluster]}
  - {command: -A lab, facts: {associations: [{account: faculty}]}, verdict: reject}
