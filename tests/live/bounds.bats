#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A job's text past a limit of docs/limits.md is refused in the same words by plugin and jobcheck.

load helpers

setup_file() { start_cluster --no-slurmd --rules "$RULES/gigabit.yaml"; }
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

# repeated TIMES TEXT: joined by commas.
repeated() {
    yes "$2" | head -n "$1" | paste -sd,
}

# assert_out_of_bounds OPTION WORDS
assert_out_of_bounds() {
    run -1 as user1 sbatch --time=10 "$1" --wrap=true
    assert_output --partial "[jobcheck] $2"
    run -1 as user1 jobcheck -- --time=10 "$1" --wrap=true
    assert_output --partial "${2%.}"
}

@test "a list with too many items is refused" {
    assert_out_of_bounds '--exclude=n[1-400]x[1-400]' \
        'The value of --exclude names more than the limit of 100000 nodes.'
    assert_out_of_bounds "--partition=$(seq -s, 300)" \
        'The value of --partition names more than the limit of 256 partitions.'
    assert_out_of_bounds "--gres=$(seq -s, -f 'gpu:m%g:1' 65)" \
        'The value of --gres names more than the limit of 64 resources.'
}

@test "a text that is too long is refused" {
    assert_out_of_bounds "--constraint=$(repeated 5000 SSD)" \
        'The value of --constraint is 19999 bytes long, over the limit of 8192.'
}

@test "an array that cannot be counted does not pass for one job" {
    assert_out_of_bounds "--array=$(repeated 20 0-4000000)" \
        'The value of --array cannot be read: too many of its ranges overlap'
}

@test "a list of 10,000 node names is accepted" {
    run -0 as user1 sbatch --time=10 "--exclude=$(repeated 10000 compute-0-1)" --wrap=true
}

@test "an update cannot bring in a text past a limit" {
    local id
    id=$(as user1 sbatch --parsable --hold --time=10 --wrap=true)
    run -1 as user1 scontrol update "JobId=$id" 'ExcNodeList=n[1-400]x[1-400]'
    controller_logged 'more than the limit of 100000 nodes'
}
