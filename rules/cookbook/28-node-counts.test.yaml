version: 1
rules: 28-node-counts.yaml
cases:
  - command: sbatch -N 6
    verdict: reject
    rules: [node-counts]
    says: --nodes=8
  - command: sbatch -N 4
    verdict: accept
    rules: []
  - command: sbatch -N 4-8
    verdict: reject
    rules: [node-counts]
    says: --nodes=4
