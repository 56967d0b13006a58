#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck-admin test.
# shellcheck disable=SC2030,SC2031 # each test sets its own $rules
# shellcheck disable=SC2154 # helpers.bash sets $top, bats sets $stderr

load helpers

setup() {
    enter_sandbox
    cp "$top"/rules/{gigabit,pluton.cluster}.yaml .
    rules=gigabit.yaml
}

# Writes cases.yaml, with a case for each argument from line 4 on.
cases() {
    printf 'version: 1\nrules: %s\ncases:\n' "$rules" >cases.yaml
    printf -- '- {%s}\n' "$@" >>cases.yaml
}

passes() {
    cases "$@"
    run -0 jobcheck-admin test cases.yaml
    assert_line --regexp "^$# cases? passed, 0 failed"
}

# fails CASE MESSAGE
fails() {
    cases "$1"
    run -1 jobcheck-admin test cases.yaml
    assert_line --index 0 --regexp '^cases.yaml:4:[0-9]+: error: '
    assert_line --index 0 --partial "$2"
}

@test "a failure shows its place, what was expected and what happened, and later cases still run" {
    rules="{checks: [{use: time-required, message: No time., hint: Add one.}]}"
    cases "name: short, command: -c 2, verdict: accept" "command: -t 1, verdict: accept"
    run -1 --separate-stderr jobcheck-admin test cases.yaml
    assert_output "1 case passed, 1 failed"
    assert_equal "$stderr" "\
cases.yaml:4:41: error: case 'short': expected accept, got reject: [time-required] No time. Add one.
    4 | - {name: short, command: -c 2, verdict: accept}
      |                                         ^"
    fails "command: -t 1, verdict: reject" "case '-t 1': expected reject, got accept"
}

@test "the rules must be exactly those that act, in any order" {
    passes "command: -c 99, verdict: reject, rules: [fits-cluster, time-required]"
    fails "command: -c 99, verdict: reject, rules: time-required" \
        "expected the rules [time-required], got [time-required, fits-cluster]"
    fails "command: -t 1, verdict: accept, rules: max-time" "expected the rules [max-time], got []"
}

@test "quiet rewrites, warnings and audits count as acting" {
    rules="{cluster: pluton.cluster.yaml, rewrites: [{use: pick-partition, quiet: true}], checks:"
    rules+=" [{use: time-required, mode: warn}, {use: max-time, limit: 1h, mode: audit}]}"
    passes "command: -C SSD, verdict: accept, rules: [pick-partition, time-required, max-time]"
}

@test "an unknown id, field, key or command fails with the nearest one" {
    fails "command: -t 1, verdict: accept, rules: max-tim" "'max-tim'; did you mean 'max-time'"
    fails "command: -t 1, verdict: accept, job: {partiton: a}" "did you mean 'partition'"
    fails "command: -t 1, verdict: accept, sayz: a" "did you mean 'says'"
    fails "command: -t 1, verdict: accept, facts: {grops: a}" "did you mean 'groups'"
    fails "command: sbach -t 1, verdict: accept" "did you mean 'sbatch'"
}

@test "fields are compared by value, however they are spelt" {
    passes "command: -t 120 --mem=4096 -n 2 --exclusive -H, verdict: accept, job: {time: 2h,
            mem: 4GB, tasks: 2, ntasks: 2, exclusive: true, hold: true, qos: ''}"
    fails "command: -t 1 -C SSD, verdict: accept, job: {partition: compute0}" \
        "expected partition to be 'compute0', got 'compute2'"
    fails "command: -t 1, verdict: accept, job: {mem: 1G}" "expected mem to be '1G', got unset"
    fails "command: -t 1, verdict: accept, job: {time: ''}" "to be unset, got '00:01:00'"
}

@test "says looks in messages and hints" {
    passes "command: -t 4-0, verdict: reject, says: [72 hours, --time=]"
    fails "command: -t 4-0, verdict: reject, says: 48 hours" \
        "expected a message with '48 hours', got [max-time] "
}

@test "a command is read as a shell and Slurm would read it" {
    passes "command: SBATCH_TIMELIMIT=5 sbatch -J 'a b', verdict: accept, job: {name: a b}" \
        "command: srun -t 1 hostname, verdict: accept, job: {interactive: true}" \
        "command: -t 1 --spankx11, verdict: accept" \
        "command: '-t 1 : -t 1 -c 99', verdict: reject, rules: fits-cluster"
    fails "command: -C a|b, verdict: reject" "quote any value that holds"
    fails "command: --time=soon, verdict: reject" "Slurm refuses this before any rule sees it"
    fails "command: sbatch job.sh, verdict: reject" "options only"
}

@test "an update is merged into the job as it was rewritten" {
    passes "command: -t 1 -J a -C SSD, update: -t 2, verdict: accept,
            job: {time: 2min, name: a, partition: compute2}" \
        "command: -t 1, update: -t 4-0, verdict: reject, rules: max-time"
    fails "command: -c 1, update: -t 4-0, verdict: reject" "there is none to update"
}

@test "a case's facts replace the file's one by one" {
    rules="{checks: [{id: who, require: 'false', message: '{user.name} {user.uid} {user.group}"
    rules+=" {user.default_account} {user.jobs} {job.submit_host} {job.work_dir}'}]}"
    passes "command: sbatch, verdict: reject, says: user 1000 user  0 login /home/user"
    rules+=$'\nfacts: {user: root, default_account: a, active_jobs: 9, submit_host: h}'
    passes "command: sbatch, verdict: reject, says: root 0 root a 9 h /home/root" \
        "command: sbatch, facts: {user: u, groups: [g, f], jobs: [{count: 2}, {qos: q}]},
         verdict: reject, says: u 1000 g a 3 h"
}

@test "a rule that lacks the cluster fails the case until the file names one" {
    rules="{checks: [{use: fits-cluster}]}"
    fails "command: -c 99, verdict: accept" "the rule 'fits-cluster' could not be checked"
    rules+=$'\ncluster: pluton.cluster.yaml'
    passes "command: -c 99, verdict: reject"
}

@test "the case file's cluster replaces the rule file's" {
    rules+=$'\ncluster: {nodes: {big: {cpus: 99, memory: 1T}},'
    rules+=" partitions: {all: {nodes: big, default: true}}}"
    passes "command: -t 1 -c 99, verdict: accept"
}

@test "a rule's error does not pass for a refusal, unless the case quotes it" {
    rules="{checks: [{id: ratio, require: 1 / user.jobs > 0, message: Never.}]}"
    fails "command: sbatch, verdict: reject, rules: ratio" "[ratio] This rule could not be evaluated"
    passes "command: sbatch, verdict: reject, says: could not be evaluated"
}

@test "rules that no case triggers are listed, and do not fail the run" {
    printf 'version: 1\nchecks:\n- use: time-required\n- {use: max-time, limit: 1h}\n' >two.yaml
    rules=two.yaml
    passes "command: -t 61, verdict: reject"
    assert_line "two.yaml:3:3: warning: no case in cases.yaml triggers the rule 'time-required'"
    assert_line "1 case passed, 0 failed, 1 rule not triggered"
}

@test "a file that does not load fails the run, and the others still run" {
    cases "command: -t 1, verdict: accept"
    printf 'version: 1\nrules: gigabit.yaml\ncases: []\n' >empty.yaml
    run -1 jobcheck-admin test absent.yaml gigabit.yaml empty.yaml cases.yaml
    assert_line --regexp '^absent.yaml: error: .*No such file'
    assert_line --partial "this is a rule file; give a case file"
    assert_line "empty.yaml:3:8: error: there are no cases"
    assert_line --partial "1 case passed, 0 failed, 3 files not loaded"
}

@test "no file is a usage error" {
    run -2 jobcheck-admin test
    assert_line --partial "expected a case file"
}
