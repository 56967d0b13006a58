#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Random submissions and updates. No update reaches a job that would be refused as a submission, and
# a case file gets the same verdicts as the controller. JOBCHECK_SEED tries others.

load helpers
load plugin

setup_file() {
    start_cluster --no-slurmd --shape "$TOP/tests/clusters/cookbook.conf" \
        --rules "$RULES/gigabit.yaml"
    install -m 755 "$TOP/tests/live/sequences.sh" "$CLUSTER/bin/sequences"
    cp -r "$RULES/cookbook" "$CLUSTER/etc/cookbook"
    chmod -R a+rX "$CLUSTER/etc/cookbook"
}
teardown_file() { stop_cluster; }

# use_cookbook NUMBER...: those pages of the cookbook, and the rules on standard input.
use_cookbook() {
    local number files=()
    for number; do
        files+=("cookbook/$(cd "$RULES/cookbook" && basename "$number"-*.test.yaml .test.yaml).yaml")
    done
    use_rules <<<"version: 1"$'\n'"include: [$(IFS=, && echo "${files[*]}")]"$'\n'"$(cat)"
}

assert_sequences_hold() {
    run -0 as user1 sequences "${JOBCHECK_SEED:-1}" "${JOBCHECK_SEQUENCES:-48}"
    refute_output --partial ESCAPED
    assert [ "$(grep -c passed <<<"$output")" -ge 20 ]
    run -0 as user1 jobcheck-admin test cases.yaml
    assert grep -q ' : ' "$CLUSTER/home/user1/cases.yaml"
    assert grep -q 'update: .* verdict: reject' "$CLUSTER/home/user1/cases.yaml"
}

@test "under the lab's rules" {
    assert_sequences_hold
}

# A rewrite of memory would hide whether it was given, which is one of the manual's exceptions.
@test "under checks from the cookbook" {
    use_cookbook 08 09 12 19 30 47 <<<'checks: [{use: max-time, limit: 72h}]'
    assert_sequences_hold
}

@test "under rewrites from the cookbook" {
    use_cookbook 25 26 37 40 54 <<<'checks: [{use: max-time, limit: 72h}, {use: fits-cluster}]'
    assert_sequences_hold
}
