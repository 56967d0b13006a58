# The rules of plugin-edits.bats.
version: 1
options: {killable: none, gpu-mode: required}
rewrites:
  - id: defaults
    when: job.name == "defaults"
    default: {partition: compute1, time: 2h, mem_per_cpu: 512M}
  - {id: by-gpu, when: job.name == "by-gpu", set: {tasks: job.gpus * 2}}
  - {id: three-nodes, when: job.name == "three-nodes", set: {nodes: 3}}
  - {id: per-node, when: job.name == "per-node", set: {ntasks_per_node: 3}}
  - id: capped
    when: job.name == "capped"
    cap: {tasks: 4, cpus_per_task: 2, mem: 2G, time: 1h}
  - {id: two-nodes, when: job.name == "two-nodes", cap: {nodes: 2}}
  - {id: per-cpu, when: job.name == "per-cpu", set: {mem_per_cpu: 1G}}
  - {id: one-gpu, when: job.name == "one-gpu", set: {gres: "gpu:K40:1"}}
  - id: lists
    when: job.name == "lists"
    remove: {partition: compute0, licenses: ansys, gres: mic}
    add: {partition: compute2, constraint: SSD, exclude: "compute-2-[0-1]", licenses: scratch}
  - id: add-gpu
    when: job.name == "add-gpu"
    set: {partition: compute2}
    add: {gres: "gpu:2"}
  - {id: whole, when: job.name == "whole", set: {exclusive: true}}
  - {id: shared, when: job.name == "shared", set: {exclusive: false}}
  - id: marked
    when: job.name == "marked"
    set: {switches: 1, enforce_binding: true}
    add: {admin_comment: "{user.name}/{job.name}"}
  - {id: killable, when: '"killable" in job.options', set: {partition: compute2}}
checks:
  - id: gpu-mode
    when: '"gpu-mode" in job.options'
    require: job.options["gpu-mode"] in ["shared", "exclusive"]
    message: 'There is no GPU mode {job.options["gpu-mode"]}.'
