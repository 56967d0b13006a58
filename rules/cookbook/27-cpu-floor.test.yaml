version: 1
rules: 27-cpu-floor.yaml
cases:
  - command: sbatch -p highmem -n 8
    verdict: reject
    rules: [cpu-floor]
    says: this one has 8
  - command: sbatch -n 8
    verdict: accept
    rules: []
  - command: sbatch -p highmem -n 8 -c 12
    verdict: accept
    rules: []
