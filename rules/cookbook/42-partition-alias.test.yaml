version: 1
rules: 42-partition-alias.yaml
cases:
  - command: sbatch -p short,gpu
    verdict: accept
    rules: [partition-alias]
    job: {partition: "short-low,short-high,gpu"}
  - command: sbatch -p short-low
    verdict: accept
    rules: []
    job: {partition: short-low}
  - command: sbatch -p short
    verdict: accept
    rules: [partition-alias]
    job: {partition: "short-low,short-high"}
