version: 1
rules: 17-known-partition.yaml
cases:
  - command: sbatch -p xeno40
    verdict: reject
    rules: [known-partition]
    says: Choose from cpu
  - command: sbatch
    verdict: accept
    rules: []
  - command: sbatch -p cpu,private
    verdict: reject
    rules: [known-partition]
    says: no partition private
  - command: sbatch -p private
    facts: {groups: [physics]}
    verdict: accept
    rules: []
