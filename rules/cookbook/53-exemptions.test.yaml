version: 1
rules: 53-exemptions.yaml
cases:
  - command: sbatch -A cms --mem=0
    verdict: accept
    rules: []
  - command: sbatch -A phys --mem=0
    verdict: reject
    rules: [all-memory]
  - command: sbatch --mem=0
    facts: {groups: [user, staff]}
    verdict: accept
    rules: []
  - command: sbatch -A cms --mem=0 -t 8-0
    verdict: reject
    rules: [max-time]
  - command: sbatch --mem=0 -t 8-0
    facts: {user: root}
    verdict: accept
    rules: []
