# An option of sbatch's after the script's name draws a warning, since only the script sees it.
version: 1
cluster: cluster.yaml
let:
  misplaced: '[arg for arg in job.args if arg like ["--time=*", "--partition=*", "--gres=*"]]'
checks:
  - id: misplaced-options
    mode: warn
    require: len(misplaced) == 0
    message: "{misplaced} went to the script, and not to sbatch."
    hint: Put sbatch's options before the script's name.
