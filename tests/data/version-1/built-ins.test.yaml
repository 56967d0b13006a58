version: 1
rules: built-ins.yaml
facts: {user: ann, uid: 1234, groups: [users], default_account: phys, default_qos: normal}
cases:
  - {command: sbatch -t 3-0, verdict: accept, rules: []}
  - {command: sbatch, verdict: reject, rules: [time-required]}
  - {command: sbatch, facts: {user: operator}, verdict: accept}
  - {command: SBATCH_TIMELIMIT=72:01:00 sbatch, verdict: reject, rules: [max-time]}
  - {command: srun -t 4-0 true, verdict: reject, rules: [max-time]}
  - {command: salloc -t 4-0, facts: {user: admin2}, verdict: accept}
  - {command: -t 4-0, facts: {groups: [users, staff]}, verdict: accept}
  - {command: -t 4-0 -A urgent, verdict: accept}
  - {command: -t 4-0 -q long, verdict: accept}
  - {command: -t 4-0 --reservation=course, facts: {reservation_partition: cpu}, verdict: accept}
  - {name: an update, command: -t 10, update: --time=4-0, verdict: reject, rules: [max-time]}
  - {command: -t 2-0 -G 1, verdict: accept, rules: [pick-partition, long-job], job: {partition: gpu}}
  - {command: -t 10 -n 20, verdict: accept, rules: [fewest-nodes], job: {max_nodes: 2}}
  - {command: -t 10 -n 4 -N 4, verdict: reject, rules: [fewest-nodes]}
  - {command: -t 10 -n 4 -N 2 -p gpu, verdict: accept, rules: []}
  - {command: -t 10, facts: {active_jobs: 24}, verdict: accept}
  - {command: -t 10 -a 1-2, facts: {active_jobs: 24}, verdict: reject, rules: [max-active]}
  - command: -t 10 -p gpu
    facts: {jobs: [{partition: gpu, account: phys, qos: normal, count: 2}]}
    verdict: reject
    rules: [gpu-jobs]
  - {command: -t 10 -p gpu --gres=gpu:a100:4 -C nvlink, verdict: accept}
  - {command: -t 10 -p gpu --gres=gpu:a100:5, verdict: reject, rules: [fits-cluster]}
  - {command: -t 10 -p cpu --tmp=101G, verdict: reject, rules: [fits-cluster]}
  - {command: -t 10 -p big -c 32 --mem=1T, verdict: accept}
  - {command: -t 10 -p big -c 33, verdict: reject, rules: [fits-cluster]}
  - {command: -t 10 -p big --mem=1025G, verdict: reject, rules: [fits-cluster]}
  - {command: -t 10 -p wide -N 5, verdict: reject, rules: [fits-cluster]}
  - {command: -t 10 -p narrow -c 5, verdict: reject, rules: [fits-cluster]}
