version: 1
cluster: cluster.yaml
include: [tables.yaml]
options: {killable: none, project: required, x11-style: optional}

rewrites:
  - {id: gpu-queue, when: job.gpus > 0, default: {partition: gpu}}
  - id: tier
    quiet: true
    when: given.time
    set: {qos: '{first(t.qos for t in tiers if job.time <= t.time, "long")}'}
  - {id: few-tasks, cap: {tasks: most_tasks}}
  - {id: no-ssd, when: '"ssd" in job.features', remove: {constraint: ssd}, add: {constraint: avx2}}
  - {id: trial, when: job.name == "trial", set: {hold: true}, mode: audit}
  - id: every-field
    when: '"killable" in job.options'
    set:
      {time: 2h, time_min: 1h, partition: gpu, account: phys, qos: low, reservation: r, wckey: w,
       nodes: 1, max_nodes: 2, tasks: 2, cpus_per_task: 2, ntasks_per_node: 2, ntasks_per_socket: 2,
       ntasks_per_core: 1, sockets_per_node: 1, cores_per_socket: 2, threads_per_core: 1, mem: 4G,
       tmp: 1G, gres: "gpu:1", licenses: "x:1", constraint: avx2, prefer: nvlink, nodelist: g1,
       exclude: g2, network: ib, switches: 1, exclusive: true, contiguous: true, spread_job: true,
       enforce_binding: true, requeue: false, hold: true, nice: 7, name: "{job.options[\"project\"]}",
       comment: c, admin_comment: a, mail_user: ann@example.org}
  - id: other-fields
    when: job.name == "other"
    set: {cpus_per_gpu: 2, mem_per_gpu: 2G, sharing: user}
  - {id: per-cpu, when: job.name == "per-cpu", set: {mem_per_cpu: 512M}}

checks:
  - id: cpus-per-gpu
    when: job.partition in gpu_partitions and job.gpus > 0
    require: job.cpus <= cpus_per_gpu[job.partition] * job.gpus
    message: "{job.cpus} CPUs is too many for {{{job.gpus}}} GPUs."
    hint: Ask for --cpus-per-task={cpus_per_gpu[job.partition] * job.gpus}.
    mode: reject
    except: {qos: low}
  - {id: banned, require: user.name not in banned and open and not closed}
  - {id: owner, require: "user.name in owners[job.account]"}
  - {id: same-account, frozen: [account]}
  - {id: only-shorter, require: job.is_update and job.time <= old.time}
