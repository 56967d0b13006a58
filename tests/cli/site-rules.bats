#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What the commands say of a site's own rules.
# shellcheck disable=SC2154 # bats sets $stderr

load helpers

setup() {
    enter_sandbox
    cat >cluster.yaml <<'EOF'
version: 1
nodes:
  n[1-2]: {cpus: 4, memory: 8G, features: [intel, ssd], gres: "gpu:a100:2"}
partitions:
  batch: {nodes: "n[1-2]", default: true}
EOF
    cat >names.yaml <<'EOF'
version: 1
cluster: cluster.yaml
network: {bacth: 1Gbit, batch: 1Gbit, "*": 1Gbit}
rewrites:
  - id: a
    when: job.partition == "bath" or "sdd" in job.features
    set: &route {partition: [batch, debug], constraint: "ssd&(intel|intl)"}
    add: {gres: "gpu:a100:1,gpu:a10:1", prefer: "{job.name}"}
  - {id: b, default: *route}
checks:
  - {id: c, require: '"h100" not in job.gpu_types'}
EOF
}

@test "validate warns once of each name that the cluster lacks, with its place and the nearest" {
    run -0 --separate-stderr jobcheck-admin validate names.yaml
    assert_line --index 0 "names.yaml: valid, with 2 rewrites and 1 check"
    assert_equal "$(grep warning: <<<"$stderr")" "\
names.yaml:3:11: warning: the cluster has no partition 'bacth'; did you mean 'batch'?
names.yaml:6:28: warning: the cluster has no partition 'bath'; did you mean 'batch'?
names.yaml:7:37: warning: the cluster has no partition 'debug'
names.yaml:6:38: warning: the cluster has no feature 'sdd'; did you mean 'ssd'?
names.yaml:7:69: warning: the cluster has no feature 'intl'; did you mean 'intel'?
names.yaml:8:33: warning: the cluster has no GPU type 'a10'; did you mean 'a100'?
names.yaml:11:23: warning: the cluster has no GPU type 'h100'; did you mean 'a100'?"
}

@test "without a cluster, validate doubts no name" {
    sed -i /^cluster:/d names.yaml
    run -0 jobcheck-admin validate names.yaml
    refute_output --partial warning
}

@test "--list-rules and --explain describe edits, frozen fields, scopes and exemptions" {
    cat >rules.yaml <<'EOF'
version: 1
rewrites:
  - {id: swap, remove: {constraint: [a, b]}, add: {licenses: scratch}}
checks:
  - {id: fixed, frozen: [qos, partition], except: {groups: [staff, ops]}}
  - {id: sealed, frozen: all}
  - {use: max-active, limit: 5, per: qos}
EOF
    run -0 jobcheck --rules rules.yaml --list-rules
    local listed id sentence
    listed=$(tr -s ' \n' ' ' <<<"$output")
    while read -r id sentence; do
        [[ $listed == *" $id $sentence"* ]]
        run -0 jobcheck --rules rules.yaml --explain "$id"
        [[ ${output//$'\n'/ } == "$id: $sentence"* ]]
    done <<'EOF'
swap Taken from constraint: a, b. Added to licenses: scratch.
fixed After submission, a job's qos and partition cannot be changed. Exempt: groups staff, ops.
sealed After submission, a job can only be held or released.
max-active A user may have 5 active jobs in each QOS, running or waiting;
EOF
}
