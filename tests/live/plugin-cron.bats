#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The limits hold for scrontab, whose jobs come all at once and replace the user's earlier ones.

load helpers
load plugin
load cron

setup_file() {
    start_cluster --no-slurmd --rules "$RULES/pluton.yaml" --conf ScronParameters=enable
    provide_scrontab
}
teardown_file() { stop_cluster; }

teardown() {
    as user1 scrontab -r
    cancel_all_jobs
}

# refused_with TEXT N [MINUTES]: from 23.02 scrontab does not show a refusing plugin's message.
refused_with() {
    local before
    before=$(log_count "$1")
    run ! crontab "${@:2}"
    assert logged_more_than "$before" "$1"
    slurm_since 23.02 || assert_output --partial "$1"
}

@test "a cron job over the time limit is refused" {
    refused_with "[max-time] 96 hours is over the limit of 72 hours" 1 5760
    assert_equal "$(count_jobs)" 0
}

@test "cron jobs count as active, and come under max-running" {
    crontab 25
    assert_equal "$(as root squeue --noheader --format=%W | grep -c '^jobcheck_1')" 25
    run ! submit user1
    assert_output --partial "[max-active] You have 25 active jobs"
}

@test "a crontab that would pass max-active is refused whole, and the old one stays" {
    fill user1 20
    crontab 2
    refused_with "[max-active]" 6
    assert_equal "$(count_jobs)" 22
}

@test "a user at the limit can replace their crontab, also straight after a refusal" {
    fill user1 20
    crontab 5
    run ! crontab 6
    crontab 5 20
    assert_equal "$(count_jobs)" 25
    assert_equal "$(as root squeue --noheader --format=%l | grep -c '^20:00')" 5
}

@test "a user at the limit can replace their crontab again and again, whichever thread serves them" {
    fill user1 24
    printf '#SCRON --time=10\n@yearly true\n' >"$CLUSTER/home/user1/table"
    as user1 bash -ec 'for _ in {1..60}; do scrontab table; done'
    assert_equal "$(count_jobs)" 25
}
