version: 1
rules: 38-minor-fields.yaml
cases:
  - command: sbatch -N 4 -J fold --comment=mine
    verdict: accept
    rules: [one-switch]
    job: {switches: 1, comment: mine}
  - command: sbatch -N 1 --comment=mine
    verdict: accept
    rules: []
  - command: sbatch -J fold
    verdict: accept
    rules: [name-as-comment]
    job: {comment: fold}
