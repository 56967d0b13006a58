version: 1
rules: 05-time-required.yaml
cases:
  - command: sbatch -A phys
    verdict: reject
    rules: [time-required]
    says: --time=
  - command: sbatch -t 10
    verdict: accept
    rules: []
  - command: salloc --time-min=10
    verdict: reject
    rules: [time-required]
