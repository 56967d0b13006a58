version: 1
rules: 31-one-licence.yaml
cases:
  - command: sbatch -L common:2
    verdict: reject
    rules: [one-licence]
    says: --licenses=common
  - command: sbatch -L matlab:2,common
    verdict: accept
    rules: []
  - command: sbatch -L uncommon:2
    verdict: accept
    rules: []
  - command: sbatch -L common,common
    verdict: reject
    rules: [one-licence]
