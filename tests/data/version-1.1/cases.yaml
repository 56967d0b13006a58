version: 1
rules: rules.yaml
facts: {now: 2027-01-01, group: lab, args: [log]}
cases:
  - {command: sbatch, verdict: accept, job: {output: /tmp/log}}
  - {command: sbatch --array=1-6 --mail-type=END, facts: {now: 0}, verdict: reject, rules: [max-active, quiet, known]}
  - {command: sbatch -e /etc/x, verdict: reject, rules: [quiet]}
