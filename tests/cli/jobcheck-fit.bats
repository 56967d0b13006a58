#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What fits-cluster and fewest-nodes say of the rarer shapes.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

setup() {
    enter_sandbox
    printf 'version: 1\ncluster: %s\nchecks: {use: fits-cluster}\n' \
        "$top/tests/data/fit/whole.cluster.yaml" >whole.yaml
}

@test "a whole node's CPUs are counted for all of its GPUs" {
    run -1 jobcheck --rules whole.yaml -- --gres=gpu:1 --cpus-per-gpu=20 --wrap=true
    assert_output --partial '40 CPUs for 2 GPUs'
    assert_output --partial 'Try --cpus-per-gpu='
}

@test "a layout that no node has gets an offer" {
    run -1 jobcheck --rules whole.yaml -- --ntasks-per-socket=2 --ntasks-per-node=8 --wrap=true
    assert_output --partial 'leaving out --ntasks-per-socket'
}

@test "a node list that leaves the node count open is kept in the hint" {
    run -0 jobcheck --rules "$top/rules/gigabit.yaml" -- -t 10 -n 8 -w compute-0-1 --wrap=true
    assert_output --partial '8 tasks would fit on 1 node, but may be spread over 8'
    assert_line --partial '= Try --nodes=1.'
}

@test "a task that is wider than any node is offered fewer CPUs, on every release" {
    local release
    for release in 22.05.8 24.11.5 26.05.3; do
        sed "s/22.05.8/$release/" "$BATS_TEST_DIRNAME/../../rules/pluton.cluster.yaml" >cluster.yaml
        run -1 jobcheck --cluster=cluster.yaml -- --partition=compute0 --cpus-per-task=17 --wrap=true
        assert_output --partial 'or --cpus-per-task=16.'
    done
}
