version: 1
rules: 04-qos-required.yaml
cases:
  - command: sbatch -p standard
    verdict: reject
    rules: [qos-required]
    says: Add --qos=normal
  - command: sbatch -p standard -q normal
    verdict: accept
    rules: []
  - command: sbatch -p standard
    facts: {default_qos: normal}
    verdict: reject
    rules: [qos-required]
