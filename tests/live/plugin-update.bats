#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What `scontrol update` may do to a queued job.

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
  - {id: few-gpus, require: job.gpus <= 2}
  - {id: no-node-count, when: job.name == "loose", require: not given.nodes}
  - {id: long-needs-one-cpu, when: job.name == "strict" and job.time > 1h, require: job.cpus == 1}
  - {id: no-requeue, when: job.name == "strict", require: not job.requeue}
END
    start_cluster --no-slurmd --rules "$BATS_FILE_TMPDIR/rules.yaml"
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

@test "an owner may change the time within the limit, and not past it" {
    job=$(submit user1)
    update user1 "$job" TimeLimit=2-0
    refused_by max-time TimeLimit=2-1
    refused_by max-time TimeLimit=0
    refused_by max-time TimeLimit=UNLIMITED
    refused_by max-time TimeLimit=+1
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

@test "nor grow it by an update that Slurm would abandon before the part that makes up for it" {
    job=$(submit user1 --job-name=strict --no-requeue --time=2:00:00 --time-min=1:30:00)
    refused_by long-needs-one-cpu NumTasks=8 TimeLimit=10
    assert controller_logged "If Slurm applied only part of this update"
    refused_by long-needs-one-cpu NumTasks=8 Nice=-5 JobName=other
    assert_equal "$(shown "$job" NumTasks)" 1
    update user1 "$job" JobName=other
    update user1 "$job" NumTasks=8
}

@test "changes that Slurm cannot separate are judged together" {
    job=$(submit user1 --ntasks=16 --cpus-per-task=2)
    update user1 "$job" NumTasks=2 CPUsPerTask=16
    assert_equal "$(shown "$job" NumTasks) $(shown "$job" CPUs/Task)" "2 16"
}

@test "resources add up over several updates where they do in Slurm" {
    job=$(submit user1 --gres=gpu:K20:2)
    if ! slurm_since 23.02; then
        update user1 "$job" TresPerNode=nothing
        refused_by fits-cluster Gres=gpu:K40:1
        assert controller_logged "[few-gpus]"
        update user1 "$job" TresPerNode=
    fi
    update user1 "$job" Gres=gpu:K40:1
    assert_regex "$(shown "$job" TresPerNode)" '^gres.gpu:K40:1$'
    refused_by fits-cluster Gres=gpu:K40:2
}

@test "an owner cannot make a job requeueable against a rule" {
    job=$(submit user1 --job-name=strict --no-requeue)
    refused_by no-requeue Requeue=1
}

@test "every part of a heterogeneous job and every task of an array is held to the limit" {
    job=$(as user1 sbatch --parsable --time=10 --wrap=true -n 1 : -n 1)
    run ! update user1 "$job+1" TimeLimit=2-1
    assert controller_logged "job=$((job + 1)) [max-time]"
    job=$(submit user1 --array=1-3)
    run ! update user1 "${job}_2" TimeLimit=2-1
    assert_equal "$(as root squeue --noheader --format=%l | sort -u)" 10:00
}

@test "an owner cannot grow a job past a rule" {
    job=$(submit user1 --ntasks=4)
    refused_by few-cpus NumTasks=40
    refused_by few-cpus NumCPUs=40
    refused_by few-cpus CPUsPerTask=16
    refused_by few-cpus NumNodes=3 MinCPUsNode=16
    refused_by fits-cluster NumNodes=20
    refused_by fits-cluster MinMemoryNode=900000
    refused_by fits-cluster MinMemoryCPU=900000
    refused_by fits-cluster Gres=gpu:K40:2
    refused_by fits-cluster Features=SSD
    update user1 "$job" NumTasks=8
}

@test "more nodes bring more tasks, and those count" {
    job=$(submit user1 --ntasks=1 --cpus-per-task=16)
    refused_by few-cpus NumNodes=3
    update user1 "$job" NumNodes=2
}

@test "a node count that Slurm fills in is not taken for the owner's" {
    job=$(submit user1 --ntasks=4)
    update user1 "$job" JobName=loose
    refused_by no-node-count NumNodes=1-4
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
