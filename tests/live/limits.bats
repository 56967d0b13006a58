#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Pluton's limits on one user's jobs: 25 active, of which 5 may run.

load helpers
load plugin

setup_file() { start_cluster_with_reasons --rules "$RULES/pluton.yaml"; }
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

assert_full() {
    run submit user1 "$@"
    assert_failure
    assert_output --regexp '\[max-active\] .*25'
}

@test "of 25 jobs never more than 5 run, all finish, and a 26th is refused by every client" {
    local home=$CLUSTER/home/user1 client ids=()
    # The jobs keep the tally themselves, so no moment goes unobserved.
    cat >"$home/tally.sh" <<'EOF'
#!/bin/sh
echo 1 >>tally
until [ -e gate ]; do sleep 0.2; done
sleep 0.5
echo -1 >>tally
EOF
    chmod +x "$home/tally.sh"
    for _ in {1..25}; do
        ids+=("$(as user1 sbatch --parsable --time=10 tally.sh)")
    done
    wait_until 60 jobs_number 5 --states=RUNNING
    wait_until 60 job_waits_for "${ids[5]}" Licenses

    for client in sbatch salloc srun; do
        run as user1 "$client" --time=10 ./tally.sh </dev/null
        assert_failure
        assert_output --regexp '\[max-active\] .*25'
    done
    assert_equal "$(count_jobs --states=RUNNING) $(count_jobs --states=PENDING)" "5 20"

    touch "$home/gate"
    wait_until 180 jobs_number 0
    assert_equal "$(count_jobs --states=COMPLETED --name=tally.sh)" 25
    assert_equal "$(awk '{ now += $1; if (now > most) most = now } END { print most }' \
        "$home/tally")" 5
    as user1 sbatch --time=10 --wrap=true
}

@test "max-running: one user's full allowance does not hold up another's job" {
    submit user1 --array=1-8
    wait_until 60 jobs_number 5 --states=RUNNING
    run as user2 srun --time=10 printenv USER
    assert_line user2
    assert_equal "$(count_jobs --user=user1 --states=RUNNING)" 5
}

@test "max-running: a sixth job from salloc or srun is accepted, and waits its turn" {
    local client array waiter
    for client in salloc srun; do
        array=$(submit user1 --array=1-5)
        wait_until 60 jobs_number 5 --states=RUNNING
        as user1 "$client" --time=10 touch "$client.ran" </dev/null 3>&- &
        waiter=$!
        wait_until 60 jobs_number 1 --states=PENDING
        wait_until 60 job_waits_for "$(as root squeue --noheader -t PENDING -o %i)" Licenses
        assert [ ! -e "$CLUSTER/home/user1/$client.ran" ]

        as user1 scancel "${array}_1"
        wait "$waiter"
        assert [ -e "$CLUSTER/home/user1/$client.ran" ]
        cancel_all_jobs
    done
}

@test "max-active: each task of an array counts" {
    submit user1 --hold --array=1-20
    assert_full --hold --array=1-6
    submit user1 --hold --array=1-5
    assert_full
}

@test "max-active: an array that is too large by itself is refused, by jobcheck too" {
    assert_full --array=1-26
    printf '#!/bin/bash -l\n#SBATCH --time=10 --array=1-26\ntrue\n' >"$CLUSTER/home/user1/job.sh"
    run -1 as user1 jobcheck job.sh
    assert_output --partial "[max-active]"
    run -1 as user1 jobcheck --format=json -- --time=10 --array=1-26 --wrap=true
    assert_equal "$(jq -r '.files[0] | "\(.verdict) \(.findings[].id)"' <<<"$output")" \
        "reject max-active"
}

@test "max-active: jobcheck, which cannot see the queue, lists it as unchecked" {
    run -0 as user1 jobcheck --format=json -- --time=10 --array=1-25 --wrap=true
    jq -e '.files[0].unchecked | index("max-active")' <<<"$output"
}

@test "max-active: a heterogeneous job counts once" {
    submit user1 --hold --array=1-23
    as user1 sbatch --hold --time=10 -n 1 --wrap=true : --time=10 -n 1 : --time=10 -n 1
    submit user1 --hold
    assert_full
}

@test "max-active: running and suspended jobs count" {
    local first
    first=$(submit user1)
    submit user1
    wait_until 60 jobs_number 2 --states=RUNNING
    as root scontrol suspend "$first"
    submit user1 --hold --array=1-23
    assert_full
}

@test "max-active: each user has their own 25, and a cancelled job frees its place" {
    local array
    array=$(submit user1 --hold --array=1-25)
    assert_full
    submit user2 --hold --array=1-25
    as user1 scancel "${array}_7"
    submit user1 --hold
    assert_full
}
