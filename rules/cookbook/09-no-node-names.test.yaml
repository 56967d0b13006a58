version: 1
rules: 09-no-node-names.yaml
cases:
  - command: sbatch -w n001
    verdict: reject
    rules: [no-node-names]
    says: --constraint
  - command: sbatch -C avx512
    verdict: accept
    rules: []
  - command: sbatch -x 'n[001-004]'
    verdict: reject
    rules: [no-node-names]
  - command: sbatch
    update: -w n001
    verdict: reject
    rules: [no-node-names]
