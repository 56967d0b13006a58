version: 1
rules: 60-array-mail.yaml
cases:
  - command: sbatch --array=1-50 --mail-type=end,array_tasks
    verdict: reject
  - command: sbatch --array=1-50 --mail-type=ALL
    verdict: accept
  - command: sbatch --array=1-50
    update: --mail-type=END,ARRAY_TASKS
    verdict: reject
