version: 1
live: true
cluster:
  nodes: {n1: {cpus: 4, memory: 4G}}
  partitions: {main: {nodes: ALL, default: true}}
  snapshot:
    user: ana
    uid: 1000
    groups: [staff]
    submit_plugins: [lua]
    unchecked: ["reservations, since the site has PrivateData=reservations"]
