version: 1
rules: 03-default-account.yaml
cases:
  - command: sbatch
    facts: {default_account: phys}
    verdict: accept
    rules: [default-account]
    job: {account: phys}
  - command: sbatch -A chem
    facts: {default_account: phys}
    verdict: accept
    rules: []
    job: {account: chem}
  - command: sbatch
    verdict: reject
    rules: [no-account]
    says: no default one
