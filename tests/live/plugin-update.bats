#!/usr/bin/env bats
# What `scontrol update` may do to a queued job. Slurm 22.05 shows no plugin's message there, so the
# reasons are read from the log.

load helpers
load plugin

setup_file() {
    cat >"$BATS_FILE_TMPDIR/rules.yaml" <<'END'
version: 1
checks:
  - {use: max-time, limit: 48h}
  - {use: max-active, limit: 25}
  - {use: max-running, limit: 5}
  - use: fits-cluster
  - id: short-on-compute1
    when: job.partition == "compute1"
    require: job.time <= 1h
  - id: few-cpus
    require: job.cpus <= 32
END
    start_cluster --no-slurmd --rules "$BATS_FILE_TMPDIR/rules.yaml"
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

# refused_by ID SETTING...: user1's update of $job.
refused_by() {
    await_log "refused uid=61001 job=$job [$1]" run update user1 "$job" "${@:2}"
    assert_failure
}

@test "an owner may change the time within the limit, and not past it" {
    job=$(submit user1)
    update user1 "$job" TimeLimit=2-0
    refused_by max-time TimeLimit=2-1
    refused_by max-time TimeLimit=0
    assert_equal "$(shown "$job" TimeLimit)" 2-00:00:00
}

@test "an owner cannot move a job past a rule" {
    job=$(submit user1 --time=2:00:00)
    refused_by short-on-compute1 Partition=compute1
    refused_by short-on-compute1 Partition=compute0,compute1
    update user1 "$job" Partition=compute2
}

@test "nor by an update that Slurm would abandon after the move" {
    job=$(submit user1 --time=2:00:00 --time-min=1:30:00)
    refused_by short-on-compute1 Partition=compute1 TimeLimit=10
    assert_equal "$(shown "$job" Partition)" compute0
}

@test "an owner cannot grow a job past a rule" {
    job=$(submit user1 --ntasks=4)
    refused_by few-cpus NumTasks=40
    refused_by few-cpus NumCPUs=40
    refused_by few-cpus CPUsPerTask=16
    refused_by fits-cluster MinMemoryNode=900000
    refused_by fits-cluster Gres=gpu:K40:2
    refused_by fits-cluster Features=SSD
    update user1 "$job" NumTasks=8
}

@test "an administrator can extend a job, and its owner can still hold, release and rename it" {
    job=$(submit user1)
    update root "$job" TimeLimit=3-0
    as user1 scontrol hold "$job"
    as user1 scontrol release "$job"
    update user1 "$job" JobName=renamed Comment=hello
    assert_equal "$(shown "$job" TimeLimit)" 3-00:00:00
}

@test "a user at the limit of active jobs can still update them" {
    job=$(submit user1 --array=1-25)
    update user1 "$job" TimeLimit=20
    update user1 "${job}_3" TimeLimit=30
    assert_equal "$(shown "${job}_3" TimeLimit)" 00:30:00
}
