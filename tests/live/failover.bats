#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The limits hold while control passes between a primary and a backup slurmctld. The tests are the
# steps of one story, in which the backup stays one process and so keeps whatever it has learnt.

load helpers
load plugin

setup_file() {
    cat >"$BATS_FILE_TMPDIR/rules.yaml" <<'END'
version: 1
checks:
  - {use: max-active, limit: 4}
  - {use: max-running, limit: 2, users: 4, except: {users: root}}
END
    start_cluster --backup --rules "$BATS_FILE_TMPDIR/rules.yaml" \
        --shape "$TOP/tests/clusters/plain.conf" --conf MinJobAge=2
}
teardown_file() { stop_cluster; }

# backup_logged TIMES TEXT
backup_logged() {
    (($(grep -cF "$2" "$CLUSTER/log/backup.log") >= $1))
}

backup_took_over() {
    backup_logged "$1" 'Running as primary controller'
}

both_answer() {
    [[ $(as root scontrol ping | grep -c 'is UP') == 2 ]]
}

licence_of() {
    as root squeue --noheader --user="$1" --format=%W | sed 's/:1$//' | sort -u
}

# holds USER LICENCE: the user has 3 active jobs, 2 of them running, and may add just one more.
holds() {
    local job later
    turned_down "[max-active] You have 3 active jobs" "$1" --array=1-2
    job=$(submit "$1")
    turned_down "[max-active] You have 4 active jobs" "$1"
    assert_equal "$(licence_of "$1")" "$2"
    # Once a later job has started, the scheduler has passed over this one.
    later=$(submit root)
    wait_until 60 job_is "$later" RUNNING
    assert_equal "$(count_jobs --user="$1" --states=running)" 2
    as root scancel "$job" "$later"
}

# arrives USER: with 3 jobs, of which 2 start.
arrives() {
    submit "$1" --array=1-2
    submit "$1"
    wait_until 60 jobs_number 2 --user="$1" --states=running
}

@test "the backup holds both limits after scontrol takeover, and doctor names the absent primary" {
    arrives user1
    wait_until 60 both_answer
    as root scontrol takeover
    wait_until 90 backup_took_over 1
    holds user1 jobcheck_1
    arrives user2
    holds user2 jobcheck_2
    as user1 scancel --user=user1

    run -0 as root jobcheck-admin doctor --timeout 60
    assert_line "warn  controller  the primary, throwaway, does not answer"
}

@test "the primary comes back, and counts what the backup admitted" {
    local starter
    controller start 3>&- &
    starter=$!
    # The backup of 24.05 sends itself a signal that never arrives (_slurm_rpc_request_control).
    if slurm_is 24.05; then
        wait_until 60 backup_logged 1 REQUEST_CONTROL
        as root kill "$(cluster backup "$CLUSTER" pid)"
    fi
    wait "$starter"
    wait_until 90 backup_logged 2 'running in background mode'
    wait_until 120 jobs_number 0 --user=user1 --states=all
    holds user2 jobcheck_2
    arrives user3
    # The backup last knew this licence as user1's.
    holds user3 jobcheck_1
}

@test "when the primary is killed, the backup takes over again and forgets what it knew" {
    { cat "$BATS_FILE_TMPDIR/rules.yaml" && echo '  - {use: max-time, limit: 1h}'; } | use_rules
    wait_until 60 grep -q 'jobcheck: loaded .* checks=3' "$CLUSTER/log/backup.log"
    # A killed controller loses what it has not saved.
    as user4 sbatch --hold --time=1 --job-name=the-last-job --wrap=true
    wait_until 60 as root grep -q the-last-job /run/state/job_state
    wait_until 60 both_answer

    controller kill
    wait_until 120 backup_took_over 2
    holds user3 jobcheck_1
    holds user2 jobcheck_2
    submit user1 --hold --array=1-4
    assert_equal "$(licence_of user1) $(licence_of user4)" "jobcheck_4 jobcheck_3"
    turned_down "[max-time]" user4 --time=61
}

@test "a place that comes free under the backup goes to the user's waiting job" {
    waiting=$(as root squeue --noheader --user=user3 --states=pending --format=%i)
    as user3 scancel "$(as root squeue --noheader --user=user3 --states=running --format=%i | head -1)"
    wait_until 60 job_is "$waiting" RUNNING
    assert_equal "$(count_jobs --user=user3 --states=running)" 2
}
