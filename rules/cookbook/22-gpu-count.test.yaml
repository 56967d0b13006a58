version: 1
rules: 22-gpu-count.yaml
cases:
  - command: sbatch -p ai --gpus-per-node=3
    verdict: reject
    rules: [gpu-count]
    says: --gpus-per-node=4
  - command: sbatch -p ai --gres=gpu:h100:8
    verdict: accept
    rules: []
  - command: sbatch -c 4
    verdict: accept
    rules: []
  - command: sbatch -p ai --gpus=5
    verdict: reject
    rules: [gpu-count]
    says: --gpus-per-node=8
