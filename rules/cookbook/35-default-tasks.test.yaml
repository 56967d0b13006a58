version: 1
rules: 35-default-tasks.yaml
cases:
  - command: sbatch -N 2 --ntasks-per-node=40
    verdict: accept
    rules: [default-tasks]
    job: {tasks: 80}
  - command: sbatch -n 60 --ntasks-per-node=40
    verdict: accept
    rules: []
    job: {tasks: 60}
  - command: sbatch --ntasks-per-node=40
    verdict: accept
    rules: [default-tasks]
    job: {tasks: 40}
