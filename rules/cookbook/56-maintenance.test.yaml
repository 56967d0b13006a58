version: 1
rules: 56-maintenance.yaml
cases:
  - command: sbatch -t 3-0
    facts: {until_maintenance: 2d}
    verdict: accept
    rules: [maintenance]
    says: --time=2-00:00:00
  - command: sbatch -t 1-0
    facts: {until_maintenance: 2d}
    verdict: accept
    rules: []
  - command: sbatch -t 3-0
    verdict: accept
    rules: []
  - command: sbatch -p gpu
    facts: {until_maintenance: 2d}
    verdict: accept
    rules: [maintenance]
