# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# What the plugin's own live tests share. Load it after helpers.

# submit USER [OPTION]...: a short batch job. Prints its id.
submit() {
    as "$1" sbatch --parsable --time=10 --output=/dev/null --wrap='sleep 600' "${@:2}"
}

# fill USER N: that many held jobs, as one array.
fill() {
    submit "$1" --hold --array="1-$2" >/dev/null
}

# log_count TEXT: how many lines of the controller's log hold it.
log_count() {
    grep -cF -- "$1" "$CLUSTER/log/slurmctld.log" || true
}

logged_more_than() {
    (($(log_count "$2") > $1))
}

# await_log TEXT COMMAND...: runs the command, then waits for one more such line.
await_log() {
    local before
    before=$(log_count "$1")
    "${@:2}"
    wait_until 30 logged_more_than "$before" "$1"
}

# use_rules <FILE: returns when they are in force.
use_rules() {
    await_log 'jobcheck: loaded' install_rules
}

# shown JOB KEY: a value from `scontrol show job`.
shown() {
    as root scontrol --oneliner show job "$1" | grep -oP "(?<= $2=)\S*"
}

# update USER JOB SETTING...
update() {
    as "$1" scontrol update JobId="$2" "${@:3}"
}

# refused_by ID SETTING...: user1's update of $job. Slurm 22.05 shows no plugin's message.
refused_by() {
    # shellcheck disable=SC2154
    local line="refused uid=61001 job=$job [$1]" before
    before=$(log_count "$line")
    run ! update user1 "$job" "${@:2}"
    assert logged_more_than "$before" "$line"
    if slurm_since 23.02; then assert_output --partial "[$1]"; fi
}

# all_connected N: that many clients are waiting for the controller.
all_connected() {
    (($(as root ss -Htn state established 'dport = 6817' | wc -l) >= $1))
}

# stampede N OPTION...: that many sbatch reach the controller in the same instant.
stampede() {
    controller pause
    seq "$1" | as user1 xargs -P "$1" -I{} sbatch --hold --time=10 --wrap=true "${@:2}" \
        >"$BATS_TEST_TMPDIR/answers" 2>&1 3>&- &
    local clients=$! connected=0
    wait_until 25 all_connected "$1" || connected=$?
    controller resume
    wait "$clients" || true
    return "$connected"
}

# turned_down TEXT USER [OPTION]...: the submission is refused, in these words among others.
turned_down() {
    run submit "${@:2}"
    assert_failure
    assert_output --partial "$1"
}
