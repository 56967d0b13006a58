version: 1
rules: 48-feature-from-path.yaml
cases:
  - command: sbatch -D /groups/g/tmp01/x -C avx2
    verdict: accept
    rules: [feature-from-path]
    job: {constraint: tmp01&avx2}
  - command: sbatch -D /home/user1 -C avx2
    verdict: accept
    rules: []
    job: {constraint: avx2}
  - command: sbatch -D /groups/g/tmp02
    verdict: accept
    rules: [feature-from-path]
    job: {constraint: tmp02}
