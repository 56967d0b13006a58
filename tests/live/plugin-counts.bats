#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# max-active under pressure: races, submissions that never become jobs, and every way in.

load helpers
load plugin

setup_file() { start_cluster --rules "$RULES/pluton.yaml"; }
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

is_full() {
    run submit "$1"
    assert_failure
    assert_output --partial "[max-active] You have 25 active jobs"
}

rest() {
    as user1 curl --silent --unix-socket rest.socket "${@:2}" "http://localhost$1"
}

# Sets $submit_path to that of the newest interface on offer.
# shellcheck disable=SC2016  # the user's shell expands these
start_slurmrestd() {
    local api=openapi/v0.0.38
    ! slurm_since 23.11 || api=openapi/slurmctld
    as user1 sh -c 'slurmrestd -a rest_auth/local -s "$0" "unix:$PWD/rest.socket" \
        >rest.log 2>&1 &' "$api" 3>&-
    wait_until 60 test -S "$CLUSTER/home/user1/rest.socket"
    submit_path=$(rest /openapi.json | jq -er '.paths | keys | map(select(endswith("/job/submit")))[-1]')
}

# rest_submit MINUTES
rest_submit() {
    local environment='{"PATH": "/bin"}'
    ! slurm_since 23.11 || environment='["PATH=/bin"]'
    rest "$submit_path" --header 'Content-Type: application/json' \
        --data '{"script": "#!/bin/sh\ntrue", "job": {"hold": true, "time_limit": '"$1"',
            "current_working_directory": "/tmp", "environment": '"$environment"'}}'
}

@test "100 simultaneous submissions leave exactly 25 active, and the rest are told why" {
    stampede 100
    assert_equal "$(count_jobs)" 25
    assert_equal "$(grep -c 'Submitted batch job' "$BATS_TEST_TMPDIR/answers")" 25
    assert_equal "$(grep -c 'You have 25 active jobs' "$BATS_TEST_TMPDIR/answers")" 75
}

@test "simultaneous arrays count by their tasks" {
    stampede 30 --array=1-10
    assert_equal "$(count_jobs)" 20
}

@test "forty --test-only calls in a row succeed with one place left, and leave it free" {
    fill user1 24
    run as user1 bash -ec 'for _ in {1..40}; do sbatch --test-only -t 10 --wrap=true; done'
    assert_success
    run submit user1
    assert_success
    is_full user1
}

@test "jobs that Slurm itself goes on to refuse use up nothing" {
    fill user1 24
    for _ in 1 2 3; do
        run submit user1 --dependency=nonsense
        assert_output --partial "Job dependency problem"
    done
    run submit user1
    assert_success
    is_full user1
}

@test "a cancelled task of an array frees its place at once" {
    job=$(submit user1 --hold --array=1-25)
    is_full user1
    run as user1 bash -c "scancel ${job}_7 && sbatch --parsable --hold -t 10 --wrap=true"
    assert_output --regexp '^[0-9]+$'
    is_full user1
}

@test "a finished job frees its place at once" {
    fill user1 24
    run -0 as user1 bash -ec 'for _ in 1 2 3; do salloc --quiet --time=10 true; done'
    refute_output --partial "[max-active]"
}

@test "the time limit holds for an array, and for any part of a heterogeneous job from any client" {
    run ! submit user1 --array=1-3 --time=4-0
    assert_output --partial "[max-time] 96 hours"
    run ! as user1 sbatch --wrap=true --time=10 -n 1 : --time=4-0 -n 1
    assert_output --partial "[max-time] 96 hours"
    for client in salloc srun; do
        run ! as user1 "$client" --time=10 -n 1 : --time=4-0 -n 1 true
        assert_output --partial "[max-time] 96 hours"
    done
    assert_equal "$(count_jobs)" 0
}

@test "a heterogeneous salloc takes the last place, and is refused when there is none" {
    fill user1 24
    as user1 salloc --time=10 -n 1 : --time=10 -n 1 true
    submit user1 --hold
    run ! as user1 salloc --time=10 -n 1 : --time=10 -n 1 true
    assert_output --partial "[max-active] You have 25 active jobs"
}

@test "an array that an update has split into records still counts once for each task" {
    job=$(submit user1 --hold --array=1-24)
    update user1 "${job}_[3-9]" TimeLimit=5
    submit user1
    is_full user1
}

@test "the count survives a reconfigure, a restart and a kill" {
    fill user1 25
    # 25.05 can crash in its last save of an array that nobody has listed (build_array_str).
    as root squeue >/dev/null
    as root scontrol reconfigure
    is_full user1
    controller restart
    is_full user1
    controller kill
    controller start
    is_full user1
}

@test "slurmrestd is held to the same limits" {
    start_slurmrestd
    fill user1 24
    await_log '[max-time] 96 hours' rest_submit 5760
    job=$(rest_submit 10 | jq -e .job_id)
    assert_regex "$(shown "$job" Licenses)" '^jobcheck_[0-9]+'
    await_log '[max-active] You have 25' rest_submit 10
    assert_equal "$(count_jobs)" 25
}

@test "with the RPC queue, whose thread never ends, the limit is as exact" {
    echo SlurmctldParameters=enable_rpc_queue >>"$CLUSTER/etc/slurm.conf"
    controller restart
    stampede 40
    assert_equal "$(count_jobs)" 25
}

@test "with the RPC queue, a submission that follows abandoned ones is retried and not refused" {
    fill user1 24
    run -0 as user1 bash -c 'for _ in {1..40}; do sbatch --test-only -t 10 --wrap=true || exit; done
        sbatch --dependency=nonsense -t 10 --wrap=true; sbatch --hold -t 10 --wrap=true'
    assert_output --partial "Job dependency problem"
    is_full user1
}
