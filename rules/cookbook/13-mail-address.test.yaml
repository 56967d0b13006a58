version: 1
rules: 13-mail-address.yaml
cases:
  - command: sbatch --mail-user=your_email@example.edu
    verdict: reject
    rules: [mail-address]
    says: your_email@example.edu
  - command: sbatch --mail-user=user@example.edu
    verdict: accept
    rules: []
  - command: sbatch
    verdict: accept
    rules: []
  - command: sbatch --mail-user=user@example
    verdict: reject
    rules: [mail-address]
