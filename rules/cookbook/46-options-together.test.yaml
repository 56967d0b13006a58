version: 1
rules: 46-options-together.yaml
cases:
  - command: sbatch --reservation=r1 -q standard
    verdict: reject
    rules: [reservation-needs-qos]
    says: --qos=reserved
  - command: sbatch --reservation=r1 -q reserved
    verdict: accept
    rules: []
  - command: sbatch -q reserved
    verdict: reject
    rules: [qos-needs-reservation]
  - command: sbatch --reservation=r1 -q reserved
    update: --qos=standard
    verdict: reject
    rules: [reservation-needs-qos]
