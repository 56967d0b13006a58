version: 1
rules: 16-wckey.yaml
cases:
  - command: sbatch --wckey=P1:Code
    verdict: accept
    rules: [lower-wckey]
    job: {wckey: "p1:code"}
  - command: sbatch --wckey=p2:solver
    verdict: accept
    rules: []
  - command: sbatch
    verdict: reject
    rules: [known-wckey]
    says: --wckey=PROJECT:CODE
  - command: sbatch
    facts: {user: backup}
    verdict: accept
    rules: []
  - command: sbatch --wckey=p9:code
    facts: {user: backup}
    verdict: reject
    rules: [known-wckey]
