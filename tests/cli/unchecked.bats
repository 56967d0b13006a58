#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck checks all that it can, and tells what it could not.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

setup() {
    enter_sandbox
    export JOBCHECK_RULES=$PWD/rules.yaml SLURM_CONF=$PWD/slurm.conf
    cp "$top/rules/pluton.cluster.yaml" cluster.yaml
    write_job --time=10
}

rules() {
    echo "{version: 1, $1}" >rules.yaml
}

@test "a built-in that exempts a group refuses those outside it" {
    rules 'checks: [{use: max-time, limit: 5min, except: {groups: not-ours}}]'
    run -1 jobcheck job.sh
    assert_output --partial '[max-time]'
    rules "checks: [{use: max-time, limit: 5min, except: {groups: $(id -gn)}}]"
    run -0 jobcheck --format=json job.sh
    assert_equal "$(jq -c '.files[0].unchecked' <<<"$output")" '[]'
}

@test "a built-in that exempts a user refuses the others" {
    rules 'checks: [{use: max-time, limit: 5min, except: {users: not-us}}]'
    run -1 jobcheck job.sh
}

@test "--show names the rules that were not checked, and a good job is otherwise silent" {
    rules 'cluster: cluster.yaml, checks: [{use: max-active, limit: 5}]'
    run -0 jobcheck job.sh
    assert_output ''
    run -0 jobcheck --show job.sh
    assert_line 'job.sh: accepted, as far as it was checked'
    assert_line --partial '  not checked: max-active, '
    run -0 jobcheck --show --active=0 job.sh
    assert_line 'job.sh: accepted'
    refute_output --partial 'not checked'
}

@test "--show says that it had no rules or no cluster" {
    JOBCHECK_RULES='' run -0 jobcheck --show job.sh
    assert_line 'job.sh: accepted, as far as it was checked'
    assert_line "  not checked: the site's rules, as none were found"
    assert_line "  not checked: whether the job fits, as the cluster's nodes are not known"
}

@test "--show does not call a job accepted that fits nowhere" {
    rules 'cluster: cluster.yaml'
    local option
    for option in --cpus-per-task=999 --partition=nowhere --time=9-0; do
        run -0 jobcheck --show job.sh -- "$option"
        assert_line --partial "job.sh: passes the site's rules, but fits nowhere"
        refute_output --partial accepted
    done
}

@test "advice that fails leaves the rules' verdict, and says so" {
    rules 'checks: [{use: max-time, limit: 5min}]'
    { printf '#!/bin/bash\n#sbatch -J ' && yes a | head -c 16770000 | tr '\n' ' '; } >job.sh
    run -1 jobcheck --slurm-version=22.05 job.sh -- --time=10
    assert_line --partial '[max-time]'
    run -0 jobcheck --slurm-version=22.05 job.sh -- --time=5
    assert_output 'job.sh: warning: No advice is given: it needs too much memory [jobcheck]'
}

@test "--explain tells why a job waits for Licenses" {
    rules 'rewrites: [], checks: [{use: max-running, id: five-at-once, limit: 5}]'
    local typed
    for typed in Licenses '(Licenses)' jobcheck_7 five-at-once; do
        run -0 jobcheck --explain "$typed"
        assert_line --index 0 --partial 'five-at-once: A user may have 5 running jobs'
        assert_output --partial '(Licenses)'
    done
    JOBCHECK_RULES='' run -0 jobcheck --explain Licenses
    assert_line --index 0 --partial 'max-running: '
}
