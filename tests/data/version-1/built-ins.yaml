version: 1
help: https://hpc.example.org/limits
cluster: cluster.yaml
network: {gpu: 100Gbit, "*": 1Gbit}
mode: enforce
on_error: reject
except: {users: operator}

rewrites:
  - use: pick-partition
  - {use: fewest-nodes, explicit: reject}

checks:
  - use: time-required
  - use: max-time
    limit: 72h
    except: {users: ["admin*"], groups: staff, accounts: urgent, qos: long, reservations: course}
  - {use: max-time, id: long-job, limit: "24:00:00", mode: warn, when: job.gpus > 0}
  - {use: max-active, limit: 25}
  - {use: max-active, id: gpu-jobs, limit: 2, per: partition, when: job.partition == "gpu"}
  - {use: max-running, limit: 5, users: 3}
  - use: fits-cluster

advice:
  - {use: login-shell, plugin: true, message: Modules need a login shell., hint: Add -l.}
  - {use: protected-variables, id: our-gpus, names: [CUDA_VISIBLE_DEVICES]}
  - {use: no-tmp, instead: $SCRATCH}
  - {use: greedy-programs, programs: {matlab: -singleCompThread}}
  - {use: timing-run, when: job.name == "timing"}
  - {use: checkpoint-signal, over: 12h, mode: warn}
  - {use: time-in-minutes, mode: off}
