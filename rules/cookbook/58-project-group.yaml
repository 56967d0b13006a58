# A job in a project's folder runs as that project's group, so that its files count there.
version: 1
cluster: cluster.yaml
let:
  project: capture(job.work_dir, "^/groups/([^/]+)")
checks:
  - id: project-group
    about: A job under /groups/NAME must run as the group NAME.
    when: project != ""
    require: job.group == project
    message: The job would run as the group {job.group}, in the folder of {project}.
    hint: Run newgrp {project}, and submit it again.
