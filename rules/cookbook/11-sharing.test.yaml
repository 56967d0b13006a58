version: 1
rules: 11-sharing.yaml
cases:
  - command: sbatch -p serial --exclusive
    verdict: reject
    rules: [serial-is-shared]
    says: Leave out --exclusive
  - command: sbatch -p serial --oversubscribe
    verdict: accept
    rules: []
  - command: sbatch -N 2 --exclusive
    verdict: accept
    rules: []
  - command: sbatch -n 100
    verdict: reject
    rules: [whole-nodes]
    says: on 2 nodes
