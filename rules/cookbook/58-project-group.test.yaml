version: 1
rules: 58-project-group.yaml
cases:
  - command: sbatch -D /groups/lab/run
    facts: {groups: [ann, lab]}
    verdict: reject
    says: newgrp lab
  - command: sbatch -D /groups/lab/run
    facts: {groups: [ann, lab], group: lab}
    verdict: accept
  - command: sbatch
    update: --chdir=/groups/lab
    verdict: reject
