version: 1
rules: 32-default-partition.yaml
cases:
  - command: sbatch -t 10
    verdict: accept
    rules: [default-partition]
    job: {partition: htc}
  - command: sbatch -p gpu
    verdict: accept
    rules: []
    job: {partition: gpu}
  - command: sbatch -p cpu
    verdict: accept
    rules: []
    job: {partition: cpu}
