#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Rules about Unix groups, while the name service works, fails and hangs.

load helpers
load plugin

setup_file() {
    start_cluster --no-slurmd --rules "$RULES/gigabit.yaml"
    mkdir "$CLUSTER/nss"
    cc -shared -fPIC -Wl,-soname,libnss_directory.so.2 -o "$CLUSTER/nss/libnss_directory.so.2" \
        "$TOP/tests/live/nss.c"
    ldconfig -iXC "$CLUSTER/ld.so.cache" "$CLUSTER/nss"
    as root mount --bind "$CLUSTER/ld.so.cache" /etc/ld.so.cache
}

teardown_file() { stop_cluster; }

# A new controller has looked nobody up.
setup() {
    install_rules <<'END'
version: 1
checks:
  - id: students
    when: job.time > 1h
    require: '"students" not in user.groups'
    message: Students get an hour.
END
    controller restart
}

teardown() {
    ! as root test -p /etc/group || answer
    chmod 644 "$CLUSTER/system/group"
    group_sources files
}

# group_sources WORD...: the file is bound into the cluster, so it is rewritten in place.
group_sources() {
    printf '%s\n' 'passwd: files' 'hosts: files' "group: $*" >"$CLUSTER/system/nsswitch.conf"
}

# directory up|down|busy|empty: the state of the source that nss.c is.
directory() {
    as root tee /run/directory <<<"$1" >/dev/null
}

# The controller's user, and only that one, now waits for ever to read /etc/group.
hang() {
    as root bash -ec 'mkfifo -m 400 /run/silence; chown 64030 /run/silence
        mount --bind /run/silence /etc/group'
}

answer() {
    as root bash -ec 'umount --lazy /etc/group; : <>/run/silence; rm /run/silence'
}

# submit_as NUMBER [OPTION]...: unlike `as`, this looks up no group on the way.
submit_as() {
    as root chroot --userspec="+6100$1:+6100$1" --groups= / \
        sbatch --parsable --hold --wrap=true "${@:2}"
}

@test "a rule and an exemption read the user's secondary groups" {
    submit user1 --time=90
    turned_down "[students] Students get an hour." user2 --time=90
    use_rules <<<'{version: 1, checks: [{use: max-time, limit: 1h, except: {groups: staff}}]}'
    submit user3 --time=90
    turned_down "[max-time]" user4 --time=90
}

@test "a failing name service refuses the jobs that need it, says so, and is asked again" {
    chmod 600 "$CLUSTER/system/group"
    turned_down "[students]" user1 --time=90
    assert_output --partial "groups"
    turned_down "[students]" user2 --time=90
    assert controller_logged "cannot look up uid=61002"
    submit user2 --time=10

    chmod 644 "$CLUSTER/system/group"
    wait_until 30 submit user1 --time=90
}

@test "a user who is known passes under another group while the name service fails" {
    submit user1 --time=90
    chmod 600 "$CLUSTER/system/group"
    run as root setpriv --reuid=61001 --regid=61100 --clear-groups \
        sbatch --chdir=/tmp --time=90 --hold --wrap=true
    chmod 644 "$CLUSTER/system/group"
    assert_success
}

@test "a source of secondary groups that goes down does not drop their rule" {
    group_sources directory '[SUCCESS=merge]' files
    directory up
    turned_down "[students] Students get an hour." user1 --time=90
    directory down
    turned_down "[students] Students get an hour." user1 --time=90
    turned_down "[students]" user3 --time=90
    assert controller_logged "cannot look up uid=61003: the group source directory is down"
    submit user3 --time=10
}

@test "a rule that reads only the user's name is judged while a source of groups is down" {
    group_sources directory files
    directory busy
    use_rules <<<'{version: 1, checks: [{use: max-time, limit: 1h, except: {users: user1}}]}'
    submit user1 --time=90
    turned_down "[max-time] 90 minutes is over" user2 --time=90
}

@test "a source that asks to be tried again has failed, though it has never answered" {
    group_sources directory files
    directory busy
    turned_down "[students]" user1 --time=90
    assert controller_logged "cannot look up uid=61001: the group source directory is down"
}

@test "a source that nobody has started refuses no job, is logged, and counts once it is up" {
    group_sources files directory
    directory down
    submit root --time=90
    submit user1 --time=90
    assert controller_logged "the group source directory is unavailable and has given no groups"
    directory up
    wait_until 30 eval '! submit user1 --time=90'
    turned_down "[students] Students get an hour." user1 --time=90
}

@test "a source that has no groups for a user is not down" {
    group_sources directory files
    directory up
    turned_down "[students] Students get an hour." user1 --time=90
    directory empty
    submit user3 --time=90
}

@test "a source that is not installed, or is only a fallback, refuses no job" {
    group_sources missing files '[ NOTFOUND = return ]' directory
    directory busy
    submit user1 --time=90
    turned_down "[students] Students get an hour." user2 --time=90
}

@test "with on_error: accept, a group rule that is passed over is logged" {
    use_rules < <(cat "$CLUSTER/etc/jobcheck.yaml" - <<<'on_error: accept')
    chmod 600 "$CLUSTER/system/group"
    submit user2 --time=90
    run grep -E 'jobcheck: .* uid=61002 job=new \[students\]' <(controller_log | tail -n 5)
    assert_success
}

@test "a hanging name service holds up only the job that needs it, and its rule still applies" {
    submit user1 --time=90
    turned_down "[students]" user4 --time=90
    hang
    submit_as 2 --time=90 >"$BATS_TEST_TMPDIR/waiting" 2>&1 3>&- &
    local waiting=$! refused=0
    wait_until 30 controller_logged "deferred uid=61002"

    submit_as 1 --time=90
    submit_as 3 --time=10
    run ! submit_as 4 --time=90
    assert_output --partial "[students] Students get an hour."

    answer
    wait "$waiting" || refused=$?
    assert_equal "$refused" 1
    assert grep -qF "[students]" "$BATS_TEST_TMPDIR/waiting"
}
