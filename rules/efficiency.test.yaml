version: 1
rules: efficiency.yaml
cluster: pluton.cluster.yaml
cases:
  - {command: sbatch -c 4, verdict: reject, rules: [time-required]}
  - command: sbatch -t 10 -p compute2 --mem=200G -c 2
    verdict: accept
    rules: [idle-cores]
    says: other cores idle
  - {command: sbatch -t 10 -p compute2 --mem=200G -c 16, verdict: accept, rules: []}
