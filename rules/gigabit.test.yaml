version: 1
rules: gigabit.yaml
cases:
  - {command: sbatch -t 10 -n 32, verdict: accept, rules: [fewest-nodes], job: {max_nodes: 2}}
  - name: a node count that the user gave is kept
    command: sbatch -t 10 -n 4 -N 4
    verdict: accept
    rules: [fewest-nodes]
    job: {nodes: 4}
  - {command: sbatch -t 10 -C SSD, verdict: accept, job: {partition: compute2}}
  - {command: salloc, verdict: reject, rules: [time-required]}
  - {command: sbatch -t 1-0, update: --time=5-0, verdict: reject, rules: [max-time]}
  - {command: sbatch -t 10, facts: {active_jobs: 24}, verdict: accept, rules: []}
  - {command: sbatch -t 10, facts: {active_jobs: 25}, verdict: reject, rules: [max-active]}
  - {command: sbatch -t 10 --gres=gpu:4, verdict: reject, rules: [fits-cluster]}
