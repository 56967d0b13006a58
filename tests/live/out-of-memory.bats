#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Fails each allocation of a call in turn, inside a real controller. See failing.c.

load helpers
load plugin

rules() {
    cat <<END
version: 1
on_error: $1
network: 1Gbit
rewrites:
  - {id: label, set: {name: 'of-{user.name}', mem: 1G}, cap: {time: 1h}}
  - use: fewest-nodes
checks:
  - {use: max-active, limit: 5000}
  - {use: max-running, limit: 5, users: 3, when: job.nice != 1}
  - use: fits-cluster
advice:
  - {use: time-in-minutes, plugin: true}
END
}

setup_file() {
    rules accept >"$BATS_FILE_TMPDIR/rules.yaml"
    start_cluster_with_plugin "$JOBCHECK_BUILD/tests/failing/.libs/job_submit_jobcheck.so" \
        --no-slurmd --rules "$BATS_FILE_TMPDIR/rules.yaml"
    submit user1 --hold >/dev/null
}
teardown_file() { stop_cluster; }
teardown() { as root scancel --user=user1; }

# fail_each COMMAND: runs that shell command as user1, with $n from 1 until no allocation fails.
# Prints what it prints, each line once, after how often it did.
fail_each() {
    # shellcheck disable=SC2016 # the cluster's shell expands them
    as user1 bash -c '
        failures() { grep -c "an allocation has failed" "$CLUSTER/log/slurmctld.log"; }
        for ((n = 1, before = $(failures); $(failures) == before + n - 1; n++)); do eval "$1"; done
    ' bash "$1" 2>/dev/null | sort | uniq -c
}

# shellcheck disable=SC2016
readonly SUBMIT='job=$(sbatch --parsable --hold --comment=fail=$n -J mine -t 120 -n 4 --mem=2G --wrap=true) &&
    squeue --noheader --jobs=$job --format="%j %l %m %W" | sed "s/:1$//" || echo refused'
readonly UNTOUCHED='mine 2:00:00 2G \(null\)' EDITED='of-user1 1:00:00 1G jobcheck_1'

@test "on_error: accept leaves a job untouched or wholly edited" {
    run -0 fail_each "$SUBMIT"
    assert_equal "${#lines[@]}" 2
    assert_line --regexp "^ *[0-9]{2,} $UNTOUCHED$"
    assert_line --regexp "^ *[0-9]+ $EDITED$"
    assert controller_logged 'jobcheck: no advice for uid=61001: out of memory'
}

@test "on_error: reject refuses a job or wholly edits it" {
    rules reject | use_rules
    run -0 fail_each "$SUBMIT"
    assert_equal "${#lines[@]}" 2
    assert_line --regexp '^ *[0-9]{2,} refused$'
    assert_line --regexp "^ *[0-9]+ $EDITED$"
}

@test "an update that brings a job under the cap is refused, or gives it the licence" {
    # shellcheck disable=SC2016
    run -0 fail_each 'job=$(sbatch --parsable --hold --nice=1 -t 10 --wrap=true)
        scontrol update JobId=$job Comment=fail=$n Nice=2
        squeue --noheader --jobs=$job --format="%y %W" | sed "s/:1$//"'
    assert_equal "${#lines[@]}" 2
    assert_line --regexp '^ *[0-9]{2,} 1 \(null\)$'
    assert_line --regexp '^ *[0-9]+ 2 jobcheck_1$'
}
