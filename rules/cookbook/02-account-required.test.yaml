version: 1
rules: 02-account-required.yaml
cases:
  - command: sbatch -p cpu
    verdict: reject
    rules: [account-required]
    says: Add --account=NAME
  - command: sbatch -A phys
    verdict: accept
    rules: []
  - command: sbatch -p cpu
    facts: {default_account: phys}
    verdict: reject
    rules: [account-required]
