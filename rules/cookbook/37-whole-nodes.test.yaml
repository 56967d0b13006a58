version: 1
rules: 37-whole-nodes.yaml
cases:
  - command: sbatch -p standard -N 1
    verdict: accept
    rules: [whole-nodes]
    job: {exclusive: true}
  - command: sbatch -p cpu -N 1
    verdict: accept
    rules: []
    job: {exclusive: false}
  - command: sbatch -p standard --oversubscribe
    verdict: accept
    rules: [whole-nodes]
    job: {exclusive: true}
  - command: sbatch -p serial --exclusive
    verdict: accept
    rules: [shared-nodes]
    job: {exclusive: false}
