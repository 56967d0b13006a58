# A large array may not send mail for each of its tasks.
version: 1
cluster: cluster.yaml
checks:
  - id: array-mail
    when: job.array_size > 10
    require: '"ARRAY_TASKS" not in job.mail_type'
    message: This array would send mail for each of its {job.array_size} tasks.
    hint: Leave ARRAY_TASKS out of --mail-type, to get mail for the array as a whole.
