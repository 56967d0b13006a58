version: 1
rules: 10-gpus-per-node.yaml
cases:
  - command: sbatch -p gpu --gpus=2
    verdict: reject
    rules: [gpus-per-node]
    says: --gpus-per-node=2
  - command: sbatch -p gpu --gpus-per-node=2
    verdict: accept
    rules: []
  - command: sbatch -p gpu --gres=gpu:2
    verdict: accept
    rules: []
  - command: sbatch -p gpu -n 3 --gpus-per-task=1
    verdict: reject
    rules: [gpus-per-node]
    says: --gpus-per-node=3
