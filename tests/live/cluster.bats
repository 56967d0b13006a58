#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The throw-away cluster itself, on which every other live test stands.

load helpers

setup_file() { start_cluster; }
teardown_file() { stop_cluster; }

# processes_of DIR: every process of a cluster inherits its folder in $CLUSTER.
processes_of() {
    grep -lszxF "CLUSTER=$1" /proc/[0-9]*/environ || true
}

no_process_of() {
    [[ ! $(processes_of "$1") ]]
}

@test "the cluster has Pluton's 25 nodes and 512 cores" {
    run as user1 sinfo --noheader --format='%D %C'
    assert_output "25 0/512/0/512"
}

@test "a job runs as its owner, on the node that has its GPUs" {
    run as user2 srun --gres=gpu:K20:3 printenv USER SLURMD_NODENAME CUDA_VISIBLE_DEVICES
    assert_output $'user2\ncompute-0-15\n0,1,2'
}

@test "the machine's own Slurm clients cannot reach it" {
    run as root readlink /proc/self/ns/net
    assert_success
    refute_output "$(readlink /proc/self/ns/net)"
}

@test "the controller keeps its queue over a restart, and comes back after a kill" {
    job=$(as user1 sbatch --parsable --hold --wrap=true)
    controller restart
    controller kill
    run ! controller pid
    controller start
    assert_equal "$(job_field "$job" State)" PENDING
    cancel_all_jobs
}

@test "run gives its command's exit status and leaves nothing behind" {
    run cluster run --no-slurmd -- bash -c 'printenv CLUSTER; exit 7'
    assert_failure 7
    assert_output --regexp '^/tmp/jobcheck-cluster\.'
    assert [ ! -e "$output" ]
    assert no_process_of "$output"
}

@test "a cluster ends when its owner is killed" {
    sleep 300 3>&- &
    local owner=$! other
    other=$(cluster start --no-slurmd --owner "$owner")
    refute no_process_of "$other"
    kill -KILL "$owner"
    wait "$owner" || true
    wait_until 60 no_process_of "$other"
    wait_until 60 test ! -e "$other"
}

@test "no process outlives a supervisor that is killed" {
    local other
    other=$(cluster start --no-slurmd --owner $$)
    kill -KILL "$(<"$other/supervisor.pid")"
    wait_until 60 no_process_of "$other"
    cluster stop "$other"
}

@test "a configuration that slurmctld refuses is reported" {
    run cluster start --no-slurmd --conf SchedulerType=sched/nonesuch
    assert_failure 2
    assert_output --partial "the cluster did not start"
    assert_output --partial nonesuch
}
