#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Pluton's checks on one job, through every client and through jobcheck.

load helpers
load verdicts

setup_file() { start_cluster --rules "$RULES/pluton.yaml"; }
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

@test "time-required: a job with no time is refused, and told what to add" {
    refused time-required -n 1
    assert_told --time=
}

@test "max-time: 96 hours is refused with the value, the limit and a fix that is accepted" {
    refused max-time --time=4-00:00:00
    assert_told "96 hours" "72 hours" --time=3-00:00:00
    accepted "" "$(offered time)"
}

@test "max-time: one minute over is refused" {
    refused max-time --time=72:01:00
}

@test "max-time: an unlimited time and --time=0 are over the limit" {
    refused max-time --time=UNLIMITED
    advice=time-zero refused max-time --time=0
}

@test "fits-cluster: two K40 are refused, and every offer is accepted" {
    refused fits-cluster --time=10 --gres=gpu:K40:2
    assert_told "No node has 2 K40 GPUs; the most is 1 (compute-0-13)." --gres=gpu:K40:1
    for offer in $(offered gres); do
        as user1 sbatch --wait --time=10 "$offer" --wrap=true
    done
}

@test "fits-cluster: three K20 are accepted, since one node has them" {
    accepted "" --time=10 --gres=gpu:K20:3
}

@test "fits-cluster: more of another gres than any node has is refused" {
    refused fits-cluster --time=10 --gres=mic:3
    assert_told "3 mic" "most is 2"
    accepted "" --time=10 --gres=mic:2
}

@test "fits-cluster: a task wider than the partition's nodes is refused" {
    refused fits-cluster --time=10 -p compute0 -c 17
    assert_told 17 16
    accepted "" --time=10 -p compute0 -c 16
}

@test "fits-cluster: more memory than any node has is refused" {
    refused fits-cluster --time=10 --mem=300G
    assert_told --mem=
}

@test "fits-cluster: more nodes than the partition has are refused" {
    refused fits-cluster --time=10 -p compute1 -N 3
    assert_told "3 nodes"
    accepted "" --time=10 -p compute1 -N 2
}

@test "fits-cluster: one partition of a list is enough" {
    accepted "" --time=10 -p compute0,compute2 -c 32
    assert_ran_on compute2 1
}

@test "every broken rule is reported at once" {
    refused "max-time fits-cluster" --time=4-00:00:00 --gres=gpu:K40:2
    refused "time-required fits-cluster" --gres=gpu:K40:2
}

@test "root is held to the rules too" {
    run as root sbatch --time=4-0 --output=/dev/null --wrap=true
    assert_failure
    assert_output --partial "[max-time]"
}

@test "a refused job never reaches the queue" {
    run ! as user1 sbatch --time=10 -c 33 --wrap=true
    assert_equal "$(count_jobs)" 0
}
