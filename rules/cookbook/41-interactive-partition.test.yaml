version: 1
rules: 41-interactive-partition.yaml
cases:
  - command: salloc -p Short
    verdict: accept
    rules: [interactive-partition]
    job: {partition: interactive}
  - command: sbatch -p short
    facts: {submit_host: login1}
    verdict: accept
    rules: []
    job: {partition: short}
  - command: sbatch -p short
    facts: {submit_host: portal2}
    verdict: accept
    rules: [interactive-partition]
    job: {partition: interactive}
