version: 1
rules: 20-cpus-per-gpu.yaml
cases:
  - command: sbatch -p ai --gres=gpu:2 -n 20
    verdict: reject
    rules: [cpus-per-gpu]
    says: 28 CPUs
  - command: sbatch -p ai -n 20
    verdict: accept
    rules: []
  - command: sbatch -p ai --gpus=2 -n 2 -c 14
    verdict: accept
    rules: []
  - command: sbatch -p gpu --gpus=1 -c 28
    verdict: reject
    rules: [cpus-per-gpu]
    says: 16 CPUs
