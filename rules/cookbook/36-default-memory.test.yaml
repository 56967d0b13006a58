version: 1
rules: 36-default-memory.yaml
cases:
  - command: sbatch -n 1
    verdict: accept
    rules: [default-memory]
    job: {mem: 2G}
  - command: sbatch --mem=8G
    verdict: accept
    rules: []
    job: {mem: 8G}
  - command: sbatch --mem-per-cpu=500M
    verdict: accept
    rules: []
    job: {mem_per_cpu: 500M}
