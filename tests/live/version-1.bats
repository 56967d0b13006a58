#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What a controller that ran release 1.0.0 can count on: its queue is taken over, and its log reads the
# same. tests/data/version-1 is frozen. If a test here fails, mend the code.

load helpers
load plugin

# The queue is filled with no plugin, with the licences that 1.0.0 gave.
setup_file() {
    start_cluster --conf Licenses=matlab:9,jobcheck_1:5,jobcheck_2:5,jobcheck_3:5
    submit user1 --array=1-5 --licenses=jobcheck_2 >/dev/null
    submit user1 --hold --job-name=old --licenses=matlab:2,jobcheck_2 >/dev/null
    submit user2 --hold --licenses=jobcheck_1 >/dev/null
    wait_until 60 jobs_number 5 --states=running
    install_rules <"$TOP/tests/data/version-1/log.yaml"
    controller stop
    set_conf JobSubmitPlugins=jobcheck
    controller start
}
teardown_file() { stop_cluster; }

@test "each user keeps their licence, their cap and their count" {
    job=$(submit user1)
    assert_regex "$(shown "$job" Licenses)" '^jobcheck_2(:1)?$'
    assert_regex "$(shown "$(submit user2 --hold)" Licenses)" '^jobcheck_1(:1)?$'
    other=$(submit user3)
    assert_regex "$(shown "$other" Licenses)" '^jobcheck_3(:1)?$'
    wait_until 60 job_is "$other" RUNNING
    assert job_is "$job" PENDING
    turned_down 'You have 7 active jobs' user1
}

@test "an update of an old job keeps its licence" {
    job=$(as user1 squeue --noheader --name=old --format=%i)
    update user1 "$job" Licenses=matlab:1
    assert_regex "$(shown "$job" Licenses)" '^matlab:1,jobcheck_2(:1)?$'
}

@test "the log's lines are the same" {
    run -1 submit user2 --job-name='a b' --time=4-0
    job=$(submit user2 --hold --job-name=watched --time=30:00:00 --ntasks=4)
    run -1 update user2 "$job" TimeLimit=4-0
    controller_log | grep -oP 'jobcheck: (loaded|\w+ uid=61002) .*' |
        sed "s|$CLUSTER||; s/job=$job /job=ID /" >"$BATS_TEST_TMPDIR/log.txt"
    assert diff "$TOP/tests/data/version-1/log.txt" "$BATS_TEST_TMPDIR/log.txt"
}
