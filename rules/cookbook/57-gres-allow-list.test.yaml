version: 1
rules: 57-gres-allow-list.yaml
cases:
  - command: sbatch -p accel --gres=gpu:2,mic:1
    verdict: reject
    rules: [gres-allow-list]
    says: gpu:1,mic:1
  - command: sbatch -c 4
    verdict: accept
    rules: []
  - command: sbatch -p accel --gres=mic:1,gpu:v100:1
    verdict: accept
    rules: []
  - command: sbatch -p accel --gpus=1 --gres=fpga
    verdict: reject
    rules: [gres-allow-list]
