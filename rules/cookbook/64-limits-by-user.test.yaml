version: 1
rules: 64-limits-by-user.yaml
cases:
  - command: sbatch -t 10 --array=1-26
    verdict: reject
    rules: [max-active]
  - command: sbatch -t 10 --array=1-500
    facts: {user: pipeline}
    verdict: accept
  - command: sbatch -t 4-0
    facts: {user: pipeline}
    verdict: reject
    says: 72 hours
  - command: sbatch -t 4-0
    facts: {user: modeller}
    verdict: accept
