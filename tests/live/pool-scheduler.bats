#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# max-running under Slurm's two schedulers, with the settings that doctor advises.

load helpers
load plugin
load doctor

teardown() { stop_cluster; }

# start_with PARAMETERS
start_with() {
    echo '{version: 1, checks: [{use: max-running, limit: 5, users: 4}]}' >"$BATS_TEST_TMPDIR/r.yaml"
    start_cluster_with_reasons --rules "$BATS_TEST_TMPDIR/r.yaml" --conf "SchedulerParameters=$1"
}

@test "a mix of heterogeneous and plain jobs keeps to the limit" {
    start_with bf_interval=1,default_queue_depth=100
    if ! slurm_since 23.02; then
        warns settings "lacks bf_hetjob_immediate, so on Slurm 22.05 heterogeneous jobs"
        follow_advice
    fi
    healthy
    as root scontrol update PartitionName=compute0 State=DOWN
    local part=(--time=10 --mem=100 --partition=compute0)
    for _ in 1 2 3 4 5 6 7 8; do
        as user1 sbatch --output=/dev/null --wrap='sleep 600' "${part[@]}" : "${part[@]}"
        submit user1 "${part[@]}"
    done
    # Backfill starts this one last, once it has passed over all of the others.
    as user2 sbatch --output=/dev/null --wrap='sleep 600' "${part[@]}" : "${part[@]}"
    as root scontrol update PartitionName=compute0 State=UP
    wait_until 60 jobs_number 2 --user=user2 --states=running
    assert_equal "$(as root squeue -h -u user1 -t running --format=%W | grep -c jobcheck_)" 5
}

@test "another user's job starts behind more waiting jobs than Slurm's usual depth" {
    # Neither backfill nor a pass over the whole queue comes to help.
    start_with batch_sched_delay=0,sched_interval=3600,bf_interval=-1,bf_hetjob_immediate
    warns settings "more jobs can wait for the limit than default_queue_depth"
    assert_output --partial default_queue_depth=10000
    follow_advice
    as user1 bash -ec 'for _ in {1..120}; do sbatch -Q -t 10 -o /dev/null --wrap="sleep 600"; done'
    wait_until 60 job_is "$(submit user2)" RUNNING
    wait_until 60 jobs_number 115 --states=pending
    set_conf SchedulerParameters=bf_hetjob_immediate,default_queue_depth=100
    warns settings "more jobs can wait for the limit than default_queue_depth"
}
