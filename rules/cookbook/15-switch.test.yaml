version: 1
rules: 15-switch.yaml
cases:
  - command: sbatch --network=sharp
    verdict: reject
    rules: [turned-off]
    says: SHARP is turned off
  - command: sbatch
    verdict: accept
    rules: []
  - command: sbatch
    update: --network=sharp
    verdict: reject
    rules: [turned-off]
