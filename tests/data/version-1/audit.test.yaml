version: 1
rules:
  mode: audit
  network: 1Gbit
  on_error: accept
  rewrites: [{id: slower, set: {nice: 5}}]
  checks:
    - {use: max-time, limit: 90min}
cluster:
  nodes: {n1: {cpus: 4, memory: 4G}}
  partitions: {main: {nodes: ALL, default: true}}
cases:
  - {command: -t 91, verdict: accept, rules: [slower, max-time], job: {nice: ""}}
