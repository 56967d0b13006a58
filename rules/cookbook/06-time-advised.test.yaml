version: 1
rules: 06-time-advised.yaml
cases:
  - command: sbatch -p cpu
    verdict: accept
    rules: [time-required]
    says: start sooner
  - command: sbatch -p cpu -t 10
    verdict: accept
    rules: []
  - command: sbatch -p short
    verdict: accept
    rules: [time-required]
    says: as if it took 4 hours
