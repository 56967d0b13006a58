version: 1
rules: centre.yaml
facts: {user: user1}
cases:
  - {command: sbatch -t 2-0 -n 64, verdict: accept, rules: []}
  - {command: sbatch -t 5-0, verdict: reject, rules: [fits-cluster], says: Try --qos=week}
  - {command: sbatch -t 5-0 --qos=week, verdict: accept, rules: []}
  - command: sbatch -p accel --gres=gpu:4 --qos=dev -t 10
    verdict: reject
    rules: [fits-account]
    says: [QOS dev allows 2 GPUs a job, this asks for 4 GPUs]
  - {command: sbatch --gres=gpu:1, verdict: accept, job: {partition: accel}}
  - {command: sbatch -L matlab:7, verdict: reject, rules: [fits-cluster]}
  - name: a limit of an account holds for each of its users
    command: sbatch -n 9
    facts: {user: user2}
    verdict: reject
    says: Account teaching allows 8 CPUs a job
  - name: a case can state a user's associations itself
    command: sbatch -t 10 --qos=week
    facts: {user: guest, associations: [{account: physics, qos: [dev]}]}
    verdict: reject
    says: Try --qos=dev
  - {command: sbatch -t 10 --qos=dev, update: --time=60, verdict: reject, rules: [fits-account]}
