version: 1
rules: 54-frozen.yaml
cases:
  - command: sbatch -p cpu -t 60
    update: --partition=gpu
    verdict: reject
    rules: [frozen]
  - command: sbatch -p cpu -t 60
    update: --partition=cpu --job-name=second --time=30
    verdict: accept
    rules: []
  - command: sbatch -p cpu -t 60
    update: --time=61
    verdict: reject
    rules: [time-only-falls]
    says: submit it again
