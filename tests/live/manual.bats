#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The examples in --help, the man pages and the roll-out, typed on a cluster with accounting.

load helpers
load ../cli/pages

has_a_past_run() {
    as root sacct --allusers --noheader --format=State | grep -q COMPLETED
}

setup_file() {
    printf '%s\n' 'version: 1' 'journal: ../log/jobcheck.jsonl' 'checks: [{use: max-time, limit: 72h}]' \
        >"$BATS_FILE_TMPDIR/rules.yaml"
    start_cluster --accounting --shape "$TOP/tests/clusters/plain.conf" \
        --rules "$BATS_FILE_TMPDIR/rules.yaml"
    as user1 sbatch --wait --time=10 --job-name=job.sh --output=/dev/null --wrap=true
    wait_until 60 has_a_past_run
}

teardown_file() {
    stop_cluster
}

# The files that the examples name.
setup() {
    PATH=$JOBCHECK_BUILD:$PATH
    folder=$CLUSTER/home/examples-$BATS_TEST_NUMBER
    mkdir -p "$folder/jobs"
    cd "$folder" || return
    printf '#!/bin/sh\n#SBATCH --time=10\ntrue\n' | tee job.sh >jobs/first.sh
    tee jobcheck.yaml new.yaml <"$BATS_FILE_TMPDIR/rules.yaml" >/dev/null
    echo '{version: 1, rules: new.yaml, cases: {command: -t 4-0, verdict: reject}}' \
        >jobcheck.test.yaml
}

teardown() {
    cancel_all_jobs
}

# type_in COMMANDS: as root, in the test's folder. Any that fails, fails the test.
type_in() {
    assert [ "$1" ]
    run -0 as root env --chdir="$PWD" bash -o errexit -o xtrace -c "${1// && /; }"
}

@test "the examples of jobcheck's help and man page run" {
    type_in "$(help_examples jobcheck)"
    type_in "$(man_examples docs/jobcheck.1)"
    assert_output --partial '[past-run]'
}

@test "the examples of jobcheck-admin's help and man page run" {
    type_in "$(help_examples jobcheck-admin)"
    type_in "$(man_examples docs/jobcheck-admin.8)"
    assert_output --regexp '[0-9]+ jobs? of [0-9]+ users?: none refused'
}

# They name what only their reader has: other nodes and another Slurm, for which ours stand in.
@test "the examples of each verb's help run" {
    local verb examples release
    release=$(as root sinfo --version)
    mkdir new
    cp "$TOP/tests/data/hwloc/gigabit.xml" cpu01.xml
    cp "$JOBCHECK_BUILD/.libs/job_submit_jobcheck.so" new/
    for verb in $(admin_verbs); do
        cp jobcheck.yaml new.yaml
        examples=$(help_examples jobcheck-admin "$verb")
        examples=${examples//\/var\/log\/slurm/$CLUSTER/log}
        examples=${examples//cpu\[01-20\]/n[1-2]}
        type_in "${examples//--slurm 25.11.2/--slurm ${release##* }}"
    done
}

# shown PAGE LANGUAGE N: the page's Nth block in that language.
shown() {
    awk -v fence="\`\`\`$2" -v wanted="$3" \
        '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' "$TOP/$1"
}

loads_exceed() {
    (($(controller_log | grep -c 'jobcheck: loaded') > $1))
}

# change_rules COMMANDS: and waits until the plugin has followed.
change_rules() {
    local loads
    loads=$(controller_log | grep -c 'jobcheck: loaded')
    type_in "$1"
    wait_until 30 loads_exceed "$loads"
}

@test "the roll-out audits, grants an exception, warns, refuses as the README shows, publishes and backs out" {
    local submit
    submit=$(awk '/^\$ sbatch/ { inside = 1 } inside && /^```/ { exit } inside' "$TOP/README.md")
    cd "$CLUSTER/etc"
    change_rules "echo 'version: 1' >jobcheck.yaml"
    shown docs/rollout.md yaml 1 | sed "s|/var/log/slurm|$CLUSTER/log|" >new.yaml
    type_in "$(shown docs/rollout.md sh 1)"

    echo '    mode: audit' >>new.yaml
    change_rules "$(shown docs/rollout.md sh 2)"
    run -0 as user1 sbatch --parsable --time=4-0 --wrap=true
    assert_output --regexp '^[0-9]+$'
    wait_until 30 grep -q '"audit"' "$CLUSTER/log/jobcheck.jsonl"
    type_in "$(shown docs/rollout.md sh 3)"
    assert_line 'max-time: audited 1 job of 1 user'
    shown docs/rollout.md yaml 3 | tail -n 2 >"$CLUSTER/etc/exception"
    change_rules 'cat exception >>jobcheck.yaml'

    change_rules "sed -i 's/mode: audit/mode: warn/' jobcheck.yaml"
    run -0 as user1 sbatch --time=4-0 --wrap=true
    assert_output --partial '[max-time]'

    change_rules "sed -i '/mode: warn/d' jobcheck.yaml"
    run -1 as user1 bash -c "$(sed -n 's/^\$ //p' <<<"$submit")"
    assert_output --partial "$(sed 1d <<<"$submit")"
    run -0 as user2 sbatch --time=4-0 --wrap=true
    type_in "$(shown docs/rollout.md sh 4)"
    assert grep -F '| A job may run for at most 72 hours. Exempt: users user2, through 2099-03-31. |' policy.md

    change_rules 'cp old.yaml jobcheck.yaml'
    run -0 as user1 sbatch --time=4-0 --wrap=true
}
