version: 1
rules: 57-gres-allow-list.yaml
cases:
  - command: sbatch -p gpu --gres=gpu:a100:3
    verdict: reject
    rules: [gres-allow-list]
    says: 1, 2 or 4 of gpu:a100
  - command: sbatch -c 4
    verdict: accept
  - command: sbatch -p gpu --gpus=2
    verdict: accept
  - command: sbatch -p accel --gres=mic,gpu:v100:1
    verdict: accept
  - command: sbatch -p accel --gpus=v100:2 --gres=mic:1
    verdict: reject
  - command: sbatch -p accel --gres=fpga:1
    verdict: reject
