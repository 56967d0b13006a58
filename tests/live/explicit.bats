#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What fewest-nodes does with a wasteful placement that the user spelt out.

load helpers
load verdicts

teardown() { stop_cluster; }

start_with_explicit() {
    cp "$RULES/pluton.cluster.yaml" "$BATS_TEST_TMPDIR"
    cat >"$BATS_TEST_TMPDIR/rules.yaml" <<EOF
version: 1
help: https://hpc.example.org/limits
cluster: pluton.cluster.yaml
network: 1Gbit
rewrites:
  - use: fewest-nodes
    explicit: $1
EOF
    start_cluster --rules "$BATS_TEST_TMPDIR/rules.yaml"
}

@test "explicit: reject refuses it, pointing to the help page, and accepts the compact placement" {
    start_with_explicit reject
    refused fewest-nodes --time=10 -N 2 -n 8
    assert_told "See https://hpc.example.org/limits"
    accepted "" --time=10 -N 1 -n 8
}

@test "explicit: allow runs it in silence" {
    start_with_explicit allow
    accepted "" --time=10 -N 2 -n 8
    assert_ran_on compute0 2
}
