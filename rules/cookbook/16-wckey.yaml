# The wckey is put in lower case and must be on a list. Some users need not give one.
version: 1
cluster: cluster.yaml
data:
  wckeys: data/wckeys.txt
rewrites:
  - id: lower-wckey
    set: {wckey: "{lower(job.wckey)}"}
checks:
  - id: known-wckey
    when: job.wckey != "" or user.name not in ["root", "backup"]
    require: job.wckey in wckeys
    message: The job needs the wckey of a registered project.
    hint: Give one as --wckey=PROJECT:CODE.
