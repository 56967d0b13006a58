version: 1
rules: 35-default-tasks.yaml
cases:
  - command: sbatch -N 2 --ntasks-per-node=40
    verdict: accept
    job: {tasks: 80}
  - command: sbatch -N 2 -n 4
    verdict: accept
    rules: []
    job: {tasks: 4}
  - command: sbatch -N 2
    verdict: accept
    rules: [default-tasks]
    job: {tasks: 128}
