# A job may use 500 GPU hours. Staff may always use more, and one account until the end of March.
version: 1
cluster: cluster.yaml
let:
  gpu_hours: job.max_gpus * job.time / 1h
checks:
  - id: gpu-hours
    about: A job may use at most 500 GPU hours.
    when: job.gpus > 0
    require: gpu_hours <= 500
    cause: gres
    except:
      - {groups: staff}
      - {accounts: climate, until: 2099-03-31}
    message: This job could use {gpu_hours} GPU hours, and the limit is 500.
    hint: Ask for fewer GPUs, or at most --time={500h / job.max_gpus}.
