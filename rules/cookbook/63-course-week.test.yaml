version: 1
rules: 63-course-week.yaml
cases:
  - command: sbatch -p short
    facts: {now: 2099-02-07}
    verdict: reject
  - command: sbatch -p short
    facts: {now: 2099-02-08}
    verdict: accept
  - command: sbatch --begin=now+31days
    verdict: reject
    rules: [far-begin]
  - command: sbatch --begin=now+29days
    verdict: accept
