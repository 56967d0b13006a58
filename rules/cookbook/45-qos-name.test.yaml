version: 1
rules: 45-qos-name.yaml
cases:
  - command: sbatch -p g -q short
    verdict: accept
    rules: [qos-name]
    job: {qos: g_short}
  - command: sbatch -p g -q g_short
    verdict: accept
    rules: []
    job: {qos: g_short}
  - command: sbatch -q long
    verdict: accept
    rules: [qos-name]
    job: {qos: cpu_long}
