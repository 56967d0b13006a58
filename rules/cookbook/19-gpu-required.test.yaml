version: 1
rules: 19-gpu-required.yaml
cases:
  - command: sbatch -p gpu -c 4
    verdict: reject
    rules: [gpu-required]
    says: Add --gpus=1
  - command: sbatch -p cpu -c 4
    verdict: accept
    rules: []
  - command: sbatch -p gpu -n 2 --gpus-per-task=1
    verdict: accept
    rules: []
  - command: sbatch -p gpu --gres=gpu:0
    verdict: reject
    rules: [gpu-required]
  - command: sbatch -p cpu,ai
    verdict: reject
    rules: [gpu-required]
    says: The partition ai
