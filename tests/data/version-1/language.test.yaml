# Each rule says what its expressions come to for one job, and so is never broken by it.
version: 1
cluster: cluster.yaml
facts:
  user: ann
  uid: 1234
  groups: [users, lab]
  default_account: phys
  default_qos: normal
  active_jobs: 3
  until_maintenance: 2d
  submit_host: login2
rules:
  options: {project: required}
  checks:
    - id: operators
      require: >-
        (1 if true else 2) == 1 and (false or not false) and 7 % 4 + 2 * 3 - 1 == 8 and 3 / 2 == 1.5
        and 90min < 2h and 3d >= 72h and 3d < unlimited and 4G > 512M and "a" != 'b' and 1 <= 1
        and 2 in [1, 2] and "a" + "b" == "ab" and len([1, 2] + [3] - [1]) == 2
        and "gpu1" like "gpu?" and "gpu" not like ["a*", "b*"] and "n12" matches "n\d+"
        and "xn12" not matches "n\d+"
    - id: functions
      require: >-
        min(1, 2) == 1 and max(1h, 2h) == 2h and ceil(1.5) == 2 and floor(1.5) == 1
        and any([false, true]) and all(n > 0 for n in [1, 2]) and sum([1, 2]) == 3
        and len("abc") == 3 and first([n for n in [1, 2] if n > 1]) == 2
        and lower("A") == "a" and upper("a") == "A" and join(split("a,b", ","), "+") == "a+b"
        and number(capture("run12", "(\d+)")) == 12 and text(12) == "12"
    - id: size
      require: >-
        job.nodes == 2 and job.max_nodes == 2 and job.tasks == 4 and job.ntasks_per_node == 2
        and job.cpus_per_task == 2 and job.cpus == 8 and job.max_cpus == 8 and job.mincpus == 2
        and job.mem == 8G and job.mem_per_cpu == 2G and job.tmp == 1G and not job.all_memory
        and job.gpus == 2 and job.max_gpus == 2 and job.gpus_per_node == 1
        and job.gres == "gpu:a100:1" and "a100" in job.gpu_types and job.resources["gpu"] == 1
        and given.mem and given.gpus and not given.qos
    - id: texts
      require: >-
        job.time == 2h and job.time_min == 1h and job.partition == "gpu" and "gpu" in job.partitions
        and job.account == "phys" and job.qos == "normal" and job.name == "ocean"
        and job.licenses == "x:2" and job.license_counts["x"] == 2 and job.constraint == "avx2"
        and "avx2" in job.features and job.array == "1-3" and job.array_size == 3
        and job.work_dir == "/home/ann" and job.submit_host == "login2"
        and job.options["project"] == "p" and job.site_options == "project=p"
    - id: unset
      require: >-
        job.begin + job.deadline + job.cpus_per_gpu + job.ntasks_per_socket + job.ntasks_per_core
        + job.ntasks_per_gpu + job.sockets_per_node + job.cores_per_socket + job.threads_per_core
        + job.core_spec + job.thread_spec + job.switches + job.nice + job.signal + job.part == 0
        and job.mem_per_gpu == 0M
        and job.reservation + job.wckey + job.gres_per_job + job.gres_per_socket + job.gres_per_task
        + job.prefer + job.nodelist + job.exclude + job.network + job.distribution + job.sharing
        + job.dependency + job.comment + job.admin_comment + job.mail_user == ""
        and not any([job.exclusive, job.overcommit, job.contiguous, job.spread_job, job.hold,
        job.enforce_binding, job.requeue, job.interactive, job.is_update])
    - id: user
      require: >-
        user.name == "ann" and user.uid == 1234 and user.group == "users" and "lab" in user.groups
        and user.default_account == "phys" and user.default_qos == "normal" and user.jobs == 3
    - id: partition
      require: >-
        partition.name == "gpu" and not partition.default and partition.nodes == 2
        and partition.max_nodes >= 2 and partition.max_time == 3d and partition.cpus == 16
        and partition.mem == 64G and partition.gpus == 4 and "a100" in partition.gpu_types
        and "nvlink" in partition.features and partition.fits and partition.allowed
    - id: cluster
      require: >-
        cluster.name == "frozen" and cluster.default_partition == "cpu"
        and cluster.until_maintenance == 2d and len(cluster.partitions) == 9
        and not any(p.allowed for p in cluster.partitions if p.name in ["lab", "system"])
cases:
  - command: >-
      sbatch -p gpu -t 2:00:00 --time-min=60 -N 2 --ntasks-per-node=2 -c 2 --mem-per-cpu=2G --tmp=1G
      --gres=gpu:a100:1 -J ocean -L x:2 -C avx2 -a 1-3 --no-requeue --project=p
    verdict: accept
    rules: []
  - {command: sbatch -A bio, verdict: reject, rules: [size, texts, partition]}
