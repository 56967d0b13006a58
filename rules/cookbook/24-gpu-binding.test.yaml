version: 1
rules: 24-gpu-binding.yaml
cases:
  - command: sbatch -p gpu --gres=gpu:2
    verdict: accept
    rules: [gpu-binding]
    job: {enforce_binding: true, sockets_per_node: 2}
  - command: sbatch -c 4
    verdict: accept
    rules: []
  - command: sbatch -p gpu --gres=gpu:4
    verdict: accept
    rules: [gpu-binding]
    job: {sockets_per_node: 2}
