version: 1
rules: 50-switch-count.yaml
cases:
  - command: sbatch -N 32
    verdict: accept
    rules: [switch-count]
    job: {switches: 4}
  - command: sbatch -N 1
    verdict: accept
    rules: []
  - command: sbatch -N 9
    verdict: accept
    rules: [switch-count]
    job: {switches: 2}
