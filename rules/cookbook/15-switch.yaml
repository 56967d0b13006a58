# Creating a file turns off all submissions, or one capability.
version: 1
cluster: cluster.yaml
data:
  closed: {exists: data/closed}
  no_sharp: {exists: data/no-sharp}
checks:
  - id: turned-off
    require: not (closed or no_sharp and job.network like "*sharp*")
    message: "{'The queue' if closed else 'SHARP'} is turned off for now."
    hint: "{'Try again later' if closed else 'Leave out --network=sharp'}."
