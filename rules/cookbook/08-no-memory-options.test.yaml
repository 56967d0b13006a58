version: 1
rules: 08-no-memory-options.yaml
cases:
  - command: sbatch -p standard --mem=8G
    verdict: reject
    rules: [no-memory-options]
    says: Leave out
  - command: sbatch -p standard -c 8
    verdict: accept
    rules: []
  - command: sbatch -p cpu --mem=8G
    verdict: accept
    rules: []
  - command: sbatch -p cpu,standard --mem-per-cpu=2G
    verdict: reject
    rules: [no-memory-options]
