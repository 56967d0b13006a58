version: 1
rules: 01-partition-required.yaml
cases:
  - command: sbatch -t 10
    verdict: reject
    rules: [partition-required]
    says: Add --partition=cpu
  - command: sbatch -p cpu
    verdict: accept
    rules: []
  - command: SBATCH_PARTITION=cpu sbatch
    verdict: accept
    rules: []
  - command: srun -t 10 hostname
    verdict: reject
    rules: [partition-required]
