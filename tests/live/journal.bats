#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The journal: what the plugin writes, what it does when it cannot, and replay of what it wrote.

load helpers
load plugin

setup_file() {
    start_cluster --no-slurmd --shape "$TOP/tests/clusters/cookbook.conf" --rules "$RULES/timing.yaml" \
        --conf SchedulerParameters=defer --conf MinJobAge=2
    as root jobcheck-admin import --output "$CLUSTER/etc/cluster.yaml"
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

setup() {
    folder=$CLUSTER/log/$BATS_TEST_NUMBER
    journal=$folder/jobcheck.jsonl
    as root install -d -o slurm "$folder"
}

# journal_with CHECKS
journal_with() {
    use_rules <<<"{version: 1, cluster: cluster.yaml, journal: $journal, checks: [$1]}"
}

# accounts_for N [FILE]...: that many lines are whole, or are counted as dropped.
accounts_for() {
    local files=("${@:2}")
    [[ $(as root jobcheck-admin report --format=json "${files[@]:-$journal}" 2>/dev/null |
        jq '.totals.jobs + .journal.dropped') == "$1" ]]
}

# line N FILTER
line() {
    sed -n "$1p" "$journal" | jq -c "$2"
}

# flood COUNT OPTION...: that many refused jobs from each of four users, in eight processes.
flood() {
    # shellcheck disable=SC2016 # for the shell inside
    as root bash -c 'for uid in 6100{1..4} 6100{1..4}; do
            echo "time $uid $(($1 / 2))" | "$0" 2>/dev/null & done; wait' \
        "$JOBCHECK_BUILD/tests/bench/submit" "$1"
}

# bulky COUNT: that many accepted jobs with long lines.
bulky() {
    # shellcheck disable=SC2016 # for the shell inside
    as user1 bash -ec 'text=$(printf "%16000s" x)
        printf "#!/bin/sh\n" >job.sh
        for _ in $(seq "$0"); do
            sbatch --hold --parsable job.sh "$text" "$text" "$text" "$text" "$text" "$text"{,,,,,,,,}
        done' "$1" >/dev/null
}

@test "a line has the user, the verdict and the request as it came, and no script or environment" {
    use_rules <<END
version: 1
journal: $journal
rewrites: [{id: short, default: {time: 1h}}]
checks: [{use: max-time, limit: 2h}]
END
    job=$(as user2 env SECRET=swordfish sbatch --parsable --hold -J $'a"\\\n\e\xff' --wrap='echo swordfish')
    run ! update user2 "$job" TimeLimit=5:00:00 Comment=why
    wait_until 30 accounts_for 2
    assert_equal "$(line 1 '[.user, .uid, .verdict, .job, .request.time, .request.name, .edits]')" \
        '["user2",61002,"accept",null,null,"a\"\\\n\u001b�",[{"id":"short","field":"time","from":null,"to":60}]]'
    assert_equal "$(line 2 '[.verdict, .job, .request, .stored.time, .findings[0].id]')" \
        "[\"reject\",$job,{\"time\":300,\"comment\":\"why\"},60,\"max-time\"]"
    refute grep swordfish "$journal"
    assert_equal "$(stat --format=%a "$journal")" 600

    run -0 as root jobcheck-admin validate "$CLUSTER/etc/jobcheck.yaml"
    assert_line "fingerprint=$(line 1 .fingerprint | tr -d '"') mode=enforce audited=0"
    assert controller_logged "jobcheck: in force: ${lines[1]}"
}

@test "each of 10,000 racing submissions has one whole line, across a rotation" {
    journal_with '{id: no, require: false}'
    awk '/^```/ { inside = 0 } /jsonl \{/ { inside = 1 } inside' "$TOP/docs/journal.md" |
        sed "s|/var/log/slurm|$folder|" >"$CLUSTER/etc/rotation"
    flood 2500 >/dev/null 3>&- &
    wait_until 60 test -s "$journal"
    as root logrotate --force --state "$folder/state" "$CLUSTER/etc/rotation"
    wait $!
    run ! submit user1
    wait_until 60 accounts_for 10001 "$journal" "$journal.1"
    assert_equal "$(jq .uid "$journal" "$journal.1" | sort | uniq -c | xargs)" \
        '2501 61001 2500 61002 2500 61003 2500 61004'
}

@test "replay with the same rules gives the same verdicts, on updates and job counts too" {
    use_rules <<END
version: 1
cluster: cluster.yaml
journal: $journal
include: [$RULES/cookbook/59-output-paths.yaml, $RULES/cookbook/40-gpu-partition.yaml]
checks:
  - {use: max-active, limit: 12}
  - {use: max-active, id: in-one, limit: 2, per: partition}
  - {use: max-time, limit: 72h, except: {groups: students, until: 2099-01-01}}
  - {id: audited, mode: audit, require: job.cpus < 40}
  - {use: fits-cluster}
END
    submit user1 --hold --partition=general --array=1-2
    turned_down '[in-one]' user1 --partition=general
    turned_down '[max-active]' user1 --partition=gpu --array=1-11
    turned_down '[fits-cluster]' user1 --reservation=gone
    submit user2 --hold --time=4-0 --partition=standard
    as user1 bash "$BATS_TEST_DIRNAME/sequences.sh" 7 30 >/dev/null
    submit user3 --hold --job-name=last
    wait_until 30 grep -q '"last"' "$journal"

    local summary='[.totals | del(.unchecked)] + [.rules[] | select(.effect != "unchecked") | del(.next_job)]'
    run -0 as root jobcheck-admin replay --format=json "$journal"
    assert_equal "$(jq -c .journal <<<"$output")" \
        "{\"differing\":0,\"not_replayable\":$(grep -c '"verdict":"defer"' "$journal"),\"dropped\":0,\"torn\":0}"
    assert [ "$(jq '.totals.jobs > 60 and .totals.refused > 10' <<<"$output")" = true ]
    assert_equal "$(jq "$summary" <<<"$output")" \
        "$(as root jobcheck-admin report --format=json | jq "$summary")"
}

@test "a missing folder drops lines, which the log, doctor and the next line tell of" {
    rmdir "$folder"
    journal_with ''
    submit user1 --hold
    wait_until 30 controller_logged "journal $journal: dropped=1 so far: cannot open it: No such file"
    run as root jobcheck-admin doctor --format=json
    assert_equal "$(jq -r '.checks[] | select(.check == "journal") | .status' <<<"$output")" warn
    as root install -d -o slurm "$folder"
    install -m 666 /dev/null "$journal"
    as root chown slurm "$journal"
    submit user1 --hold
    wait_until 30 accounts_for 2
    assert_equal "$(line 1 .dropped) $(stat --format=%a "$journal")" '1 660'
    wait_until 30 controller_logged "journal $journal: writing again after dropped=1"
}

@test "on a full disk jobs are accepted, and the torn line spoils no other" {
    as root mount -t tmpfs -o size=512k,uid=slurm tmpfs "$folder"
    journal_with ''
    bulky 5
    wait_until 30 as root sh -c "df --output=avail '$folder' | grep -qx ' *0'"
    as root mount -o remount,size=8m "$folder"
    submit user1 --hold
    wait_until 30 accounts_for 6
    run -0 as root jobcheck-admin report
    assert_output --partial 'skipped a line that is not whole'
    assert_output --regexp 'The plugin dropped [1-3] lines?'
}

@test "while a write hangs jobs are accepted, and a killed controller's lines are counted" {
    as root mkfifo --mode=666 "$journal"
    # The pipe takes 64 KiB, and nobody reads it.
    exec {pipe}<>"$journal"
    controller restart
    journal_with ''
    bulky 45
    assert controller_logged 'so far: writing has fallen behind, and the queue is full'
    controller kill
    exec {pipe}>&-
    rm "$journal"
    controller start
    submit user1 --hold
    wait_until 30 accounts_for 46
    assert controller_logged 'dropped=45 when the controller last ended'
}
