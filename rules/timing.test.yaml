version: 1
rules: timing.yaml
cases:
  - {command: sbatch --exclusive, verdict: reject, rules: [time-required]}
  - {command: sbatch --exclusive -t 10, verdict: accept, rules: []}
