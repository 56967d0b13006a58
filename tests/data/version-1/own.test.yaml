version: 1
rules: own.yaml
facts: {user: ann, default_account: phys}
cases:
  - {command: -G 1, verdict: accept, rules: [gpu-queue], job: {partition: gpu}}
  - {command: -t 7:00:00, verdict: accept, rules: [tier], job: {qos: medium}}
  - {command: -t 2-0, verdict: accept, job: {qos: long}}
  - {command: -n 40, verdict: accept, rules: [few-tasks], job: {tasks: 32}}
  - {command: -C ssd, verdict: accept, rules: [no-ssd], job: {constraint: avx2}}
  - {command: -J trial, verdict: accept, rules: [trial]}
  - command: --killable --project=ocean --x11-style
    facts: {reservation_partition: gpu}
    verdict: accept
    job: {time: 2h, partition: gpu, nodes: 1, tasks: 2, mem: 4G, gres: "gpu:1", name: ocean, nice: 7}
  - {command: -J other -G 1, verdict: accept, job: {cpus_per_gpu: 2, mem_per_gpu: 2G, sharing: user}}
  - {command: -J per-cpu, verdict: accept, job: {mem_per_cpu: 512M}}
  - command: -G 2 -n 1 -c 9
    verdict: reject
    rules: [cpus-per-gpu]
    says: ["9 CPUs is too many for {2} GPUs.", --cpus-per-task=8]
  - {command: sbatch, facts: {user: mallory}, verdict: reject, rules: [banned]}
  - {command: sbatch, facts: {user: bob}, verdict: reject, rules: [owner]}
  - {command: -A chem, verdict: reject, rules: [owner], says: could not be evaluated}
  - {command: -t 20, update: -t 10, verdict: accept}
  - {command: -t 20, update: -t 30, verdict: reject, rules: [only-shorter]}
  - {command: -t 20, update: -A bio, verdict: reject, rules: [same-account]}
