version: 1
rules: 55-job-count.yaml
cases:
  - command: sbatch -a 1-20
    facts: {active_jobs: 15}
    verdict: reject
    rules: [max-active]
    says: "30"
  - command: sbatch -a 1-15
    facts: {active_jobs: 15}
    verdict: accept
    rules: []
  - command: sbatch -p gpu
    facts: {jobs: [{partition: gpu, count: 4}]}
    verdict: reject
    rules: [max-gpu-jobs]
  - command: sbatch -p gpu
    facts: {jobs: [{partition: gpu, count: 3}, {partition: cpu, count: 9}]}
    verdict: accept
    rules: []
