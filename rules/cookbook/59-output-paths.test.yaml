version: 1
rules: 59-output-paths.yaml
cases:
  - command: sbatch -D /common/app
    verdict: accept
    job: {output: /scratch/user/%x-%j.out}
  - command: sbatch -D /common/app -e logs/err
    verdict: reject
  - command: sbatch -o ../../common/out
    verdict: reject
  - command: srun -D /common/app
    verdict: accept
    rules: []
  - command: sbatch
    update: --output=/common/out
    verdict: reject
