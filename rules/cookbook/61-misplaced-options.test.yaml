version: 1
rules: 61-misplaced-options.yaml
cases:
  - command: sbatch
    facts: {args: [input.dat, --time=10]}
    verdict: accept
    says: --time=10 went to the script
  - command: sbatch
    facts: {args: [input.dat]}
    verdict: accept
    rules: []
