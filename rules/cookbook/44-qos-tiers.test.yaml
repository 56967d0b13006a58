version: 1
rules: 44-qos-tiers.yaml
cases:
  - command: sbatch -q regular -t 20:00:00
    verdict: accept
    rules: [qos-tiers]
    job: {qos: regular-medium}
  - command: sbatch -q debug -t 10
    verdict: accept
    rules: []
    job: {qos: debug}
  - command: sbatch -q regular -t 6:00:00
    verdict: accept
    rules: [qos-tiers]
    job: {qos: regular-short}
  - command: sbatch -q regular -t 2-0 -N 8
    verdict: reject
    rules: [no-tier]
    says: 8 nodes for 48 hours
