#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# How the plugin follows Slurm's job ids: where they wrap round, and without touching a file.

load helpers
load plugin
load cron

setup() {
    start_cluster --no-slurmd --rules "$RULES/pluton.yaml" --conf ScronParameters=enable \
        --conf MaxJobId=41 --conf MaxJobCount=40
}
teardown() { stop_cluster; }

# use_up_ids N: each --test-only takes one, though it then finds no node that is up.
use_up_ids() {
    as user2 bash -c "for _ in {1..$1}; do sbatch --test-only -t 10 --wrap=true || true; done" 2>&1
}

@test "a user at the limit can replace their crontab once the ids have wrapped round" {
    provide_scrontab
    use_up_ids 34
    crontab 5
    fill user1 20
    crontab 5 20
    assert_equal "$(as root squeue --noheader --format='%l %i' | sed -n 's/^20:00 //p' |
        sort -n | xargs)" "1 2 3 4 5"
}

@test "a crontab that passes the limit is refused when the ids wrap round within it" {
    provide_scrontab
    use_up_ids 31
    crontab 5
    fill user1 20
    run ! crontab 6
    assert controller_logged "[max-active]"
}

@test "jobs count once each when the ids wrap round and skip those of older jobs" {
    for _ in 1 2 3 4 5; do
        submit user1 --hold
        use_up_ids 2
    done
    use_up_ids 20
    for _ in {1..20}; do submit user1 --hold; done
    turned_down "You have 25 active jobs" user1
}

@test "the plugin makes no file call while it accepts, refuses or updates a job" {
    local trace=$CLUSTER/log/trace job tracer
    job=$(submit user1 --hold)
    run ! submit user1 --time=4-0
    # shellcheck disable=SC2016  # the cluster's shell expands these
    as root sh -c 'echo $$ >"$0.pid"; exec strace -ff -k -e %file -o "$0" -p "$1" 2>"$0.log"' \
        "$trace" "$(controller pid)" 3>&- &
    tracer=$!
    wait_until 30 grep -qs attached "$trace.log"
    submit user1 --hold
    run ! submit user1 --time=4-0
    update user1 "$job" TimeLimit=5
    as user1 sbatch --hold --wrap=true --time=10 -n 1 : --time=10 -n 1
    as root kill "$(<"$trace.pid")"
    wait "$tracer" || true
    assert grep -q '/job\.[0-9]*/script' "$trace".[0-9]*
    # Slurm's logger looks at its open files, by an empty name.
    run awk '/^[a-z]/ { call = $0 }
        /jobcheck.so\(job_(submit|modify)\+/ && call !~ /, "", / { print call }' "$trace".[0-9]*
    refute_output
}
