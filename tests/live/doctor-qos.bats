#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck-admin doctor where a QOS limits running jobs. The tests are the steps of one set-up.

load helpers
load plugin
load doctor

setup_file() {
    cat >"$BATS_FILE_TMPDIR/rules.yaml" <<'END'
version: 1
checks:
  - {use: max-running, limit: 2, qos: capped}
  - {id: no-teaching, require: job.account != "teaching", message: Not now.}
END
    start_cluster --accounting --no-slurmd --rules "$BATS_FILE_TMPDIR/rules.yaml" \
        --shape "$TOP/tests/clusters/plain.conf"
}
teardown_file() { stop_cluster; }

# slurmdbd tells the controller of a change in its own time.
shows() {
    run doctor
    [[ $output == *"$1"* ]]
}

# take_advice TEXT: runs the commands that the last run gave, after which doctor says that.
take_advice() {
    as root sh -ec "$(sed -n 's/^ *Run: //p' <<<"$output")"
    wait_until 60 shows "$1" || fail "$output"
}

@test "limits that are not enforced are named" {
    fails limit "AccountingStorageEnforce lacks limits, so no QOS limits running jobs"
    reports warn settings "associations are not enforced"
    assert_output --partial "set: AccountingStorageEnforce=qos,limits"
    set_conf AccountingStorageEnforce=qos,limits
    controller restart
}

@test "a QOS that is missing, or has another limit, is named" {
    fails limit "there is no QOS capped"
    take_advice "would get"
    as root sacctmgr -i modify qos capped set MaxJobsPerUser=9
    wait_until 60 shows "allows a user 9"
    fails limit "the QOS capped allows a user 9 running jobs, and max-running is 2"
    take_advice "would get"
}

@test "users whose jobs would not get the QOS are named" {
    fails limit "would get the QOS normal, and so escape the limit of capped in main"
    take_advice "the QOS capped allows each user 2 running jobs"
    healthy
    assert_equal "$(job_field "$(submit user1)" QOS)" capped
}

@test "a second QOS is a way round the limit, unless the partition has the first" {
    as root sacctmgr -i modify user user3 set QOS+=normal
    wait_until 60 shows "can ask for"
    warns limit "user3 can ask for the QOS normal, and so escape the limit of capped in main"
    as root scontrol update PartitionName=main QOS=capped
    healthy
}

@test "without slurmdbd, the licence pool is advised" {
    sed '/^AccountingStorage/d' "$CLUSTER/etc/slurm.conf" >"$CLUSTER/etc/alone.conf"
    run -1 as root env SLURM_CONF="$CLUSTER/etc/alone.conf" jobcheck-admin doctor --timeout 60
    reports FAIL limit "there is no slurmdbd"
    assert_output --partial "take 'qos' out of max-running"
}
