version: 1
rules: 29-time-bounds.yaml
cases:
  - command: sbatch -q long -t 12:00:00
    verdict: reject
    rules: [time-bounds]
    says: jobs of 24 hours to
  - command: sbatch -q normal -t 12:00:00
    verdict: accept
    rules: []
  - command: sbatch -q long -t 1-0
    verdict: accept
    rules: []
  - command: sbatch -q short -t 60
    update: --time=5:00:00
    verdict: reject
    rules: [time-bounds]
