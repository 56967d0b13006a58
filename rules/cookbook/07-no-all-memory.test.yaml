version: 1
rules: 07-no-all-memory.yaml
cases:
  - command: sbatch --mem=0
    verdict: reject
    rules: [all-memory]
    says: --mem=8G
  - command: sbatch --mem=8G
    verdict: accept
    rules: []
  - command: sbatch --mem-per-cpu=0
    verdict: reject
    rules: [all-memory]
  - command: sbatch --mem=8G
    update: --mem=0
    verdict: reject
    rules: [all-memory]
