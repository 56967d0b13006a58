version: 1
rules: 12-job-name.yaml
cases:
  - command: sbatch -J MAINT
    verdict: reject
    rules: [reserved-name]
    says: kept for maintenance
  - command: sbatch -J maintain_v1.2
    verdict: accept
    rules: []
  - command: sbatch -J 'my job'
    verdict: reject
    rules: [plain-name]
  - command: sbatch -J run
    update: -J maint
    verdict: reject
    rules: [reserved-name]
