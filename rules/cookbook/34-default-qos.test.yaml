version: 1
rules: 34-default-qos.yaml
cases:
  - command: sbatch -p general
    verdict: accept
    rules: [default-qos]
    job: {qos: public}
  - command: sbatch -p general -q long
    verdict: accept
    rules: []
    job: {qos: long}
  - command: sbatch -p cpu
    facts: {default_qos: normal}
    verdict: accept
    rules: [default-qos]
    job: {qos: normal}
