version: 1
rules: 39-account-from-directory.yaml
cases:
  - command: sbatch -D /org/lab7/run
    verdict: accept
    rules: [account-from-directory]
    job: {account: lab7}
    says: --account=lab7
  - command: sbatch -D /org/lab7/run -A phys
    verdict: accept
    rules: []
    job: {account: phys}
  - command: sbatch -D /home/org/lab7
    verdict: accept
    rules: []
