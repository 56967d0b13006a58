version: 1
rules: 21-cpus-from-gpus.yaml
cases:
  - command: sbatch -p gpu --gres=gpu:2
    verdict: accept
    rules: [cpus-from-gpus]
    job: {tasks: 2, cpus_per_task: 32}
  - command: sbatch -n 4
    verdict: accept
    rules: []
    job: {tasks: 4}
  - command: sbatch -p gpu -N 2 --gpus-per-node=2 -c 1
    verdict: accept
    rules: [cpus-from-gpus]
    job: {tasks: 4, cpus_per_task: 32}
