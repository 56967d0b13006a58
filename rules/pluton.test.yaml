version: 1
rules: pluton.yaml
cases:
  - {command: sbatch -n 16 -t 72:00:00, verdict: accept, rules: []}
  - {command: sbatch -n 16, verdict: reject, rules: [time-required]}
  - {command: sbatch -t 72:01:00, verdict: reject, rules: [max-time], says: 72 hours}
  - {command: sbatch -t 10 -a 1-6, facts: {active_jobs: 20}, verdict: reject, rules: [max-active]}
  - {command: sbatch -t 10 -c 33, verdict: reject, rules: [fits-cluster]}
  - command: sbatch -t 10 --gres=gpu:T4:1
    verdict: accept
    rules: [pick-partition]
    job: {partition: compute2}
  - name: on InfiniBand a job may span nodes
    command: sbatch -t 10 -n 32
    verdict: accept
    job: {max_nodes: ""}
