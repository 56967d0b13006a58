version: 1
rules: 18-no-commas.yaml
cases:
  - command: sbatch -C a,b
    verdict: reject
    rules: [no-commas]
    says: ["-C 'a&b'", "-C 'a|b'"]
  - command: sbatch -C 'a|b'
    verdict: accept
    rules: []
  - command: sbatch -C a
    update: -C a,avx2
    verdict: reject
    rules: [no-commas]
