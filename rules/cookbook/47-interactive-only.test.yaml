version: 1
rules: 47-interactive-only.yaml
cases:
  - command: sbatch -p interactive
    verdict: reject
    rules: [interactive-only]
    says: Use salloc or srun
  - command: salloc -p interactive
    verdict: accept
    rules: []
  - command: sbatch -p short,interactive
    verdict: reject
    rules: [interactive-only]
