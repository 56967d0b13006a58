version: 1
rules: 14-blocked.yaml
cases:
  - command: sbatch -A overdrawn
    verdict: reject
    rules: [blocked]
    says: help desk
  - command: sbatch -A over
    verdict: accept
    rules: []
  - command: sbatch
    facts: {default_account: overdrawn}
    verdict: reject
    rules: [blocked]
  - command: sbatch -A phys
    facts: {user: user4}
    verdict: reject
    rules: [blocked]
  - command: sbatch -q retired
    verdict: reject
    rules: [blocked]
