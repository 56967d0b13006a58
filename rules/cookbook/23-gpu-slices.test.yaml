version: 1
rules: 23-gpu-slices.yaml
cases:
  - command: sbatch -p gpu --gres=gpu:a100.2:1
    verdict: accept
    rules: [gpu-slices]
    job: {gres: "shard:a100:2"}
  - command: sbatch -p gpu --gres=gpu:a100:2
    verdict: accept
    rules: []
    job: {gres: "gpu:a100:2"}
  - command: sbatch -p gpu --gpus-per-node=a100.3:1
    verdict: accept
    rules: [gpu-slices]
    job: {gres: "shard:a100:3"}
