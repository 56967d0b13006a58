version: 1
rules: 30-envelope.yaml
cases:
  - command: sbatch -p cs --mem=300G
    verdict: reject
    rules: [envelope]
    says: 180 GiB
  - command: sbatch -p cs -N 2 -n 128 --mem=180G
    verdict: accept
    rules: []
  - command: sbatch -p short,cs -N 4
    verdict: reject
    rules: [envelope]
    says: A job in cs
