version: 1
rules: 62-gpu-hours.yaml
cases:
  - command: sbatch -p gpu --gpus=4 -t 6-0
    verdict: reject
    says: 576 GPU hours
  - command: sbatch -p gpu --gpus=4 -t 6-0 -A climate
    facts: {now: 2099-03-31T23:59}
    verdict: accept
  - command: sbatch -p gpu --gpus=4 -t 6-0 -A climate
    facts: {now: 2099-04-01}
    verdict: reject
  - command: sbatch -p gpu --gpus=4 -t 1-0
    update: --time=6-0
    verdict: reject
