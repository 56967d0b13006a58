version: 1
rules: 33-default-time.yaml
cases:
  - command: sbatch -q short
    verdict: accept
    rules: [default-time]
    job: {time: "00:20:00"}
  - command: sbatch -q short -t 5
    verdict: accept
    rules: []
    job: {time: "00:05:00"}
  - command: sbatch -q long
    verdict: accept
    rules: [default-time]
    job: {time: "02:00:00"}
