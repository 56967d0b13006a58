version: 1
checks: [{use: max-running, limit: 5, qos: normal}]
