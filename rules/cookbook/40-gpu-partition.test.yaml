version: 1
rules: 40-gpu-partition.yaml
cases:
  - command: sbatch --gres=gpu:1
    verdict: accept
    rules: [gpu-partition]
    job: {partition: gpu}
  - command: sbatch -c 4
    verdict: accept
    rules: []
  - command: sbatch -n 2 --gpus-per-task=1
    verdict: accept
    rules: [gpu-partition]
    job: {partition: gpu}
  - command: sbatch -p ai --gpus=1
    verdict: accept
    rules: []
    job: {partition: ai}
