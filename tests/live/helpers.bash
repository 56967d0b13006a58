# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# For tests against a real Slurm. A file starts one throw-away cluster for all its tests:
#
#   load helpers
#   setup_file() { start_cluster --rules "$RULES/pluton.yaml"; }
#   teardown_file() { stop_cluster; }
#   teardown() { cancel_all_jobs; }
#   @test "..." { run as user1 sbatch --time=10 --wrap=true; assert_success; }
#
# $CLUSTER is its folder (see scripts/cluster --help). Tests write there, so bats must run as root.

bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"
# shellcheck source=scripts/lib/cluster-release.sh
source "$top/scripts/lib/cluster-release.sh"

export TOP=$top RULES=$top/rules
# A sanitizer's usual exit status, 1, would pass for a refused job.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
unset "${!SBATCH_@}" "${!SALLOC_@}" "${!SRUN_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" JOBCHECK_RULES

cluster() {
    "$top/scripts/cluster" "$@"
}

# start_cluster [OPTION]...: takes the options of `scripts/cluster start`.
start_cluster() {
    CLUSTER=$(cluster start --owner $$ "$@")
    export CLUSTER
}

# start_cluster_with_plugin FILE [OPTION]...: with that build of the plugin in place of the usual one.
start_cluster_with_plugin() {
    install -D "$1" "$BATS_FILE_TMPDIR/build/.libs/job_submit_jobcheck.so"
    cp "$JOBCHECK_BUILD"/jobcheck{,-admin} "$BATS_FILE_TMPDIR/build"
    start_cluster --build "$BATS_FILE_TMPDIR/build" "${@:2}"
}

# start_cluster_with_reasons [OPTION]...: for tests that ask why a job waits. Without a database,
# the main scheduler of 23.11 and 24.05 calls every account invalid, and leaves all to backfill.
start_cluster_with_reasons() {
    if slurm_is 23.11 || slurm_is 24.05; then set -- --accounting "$@"; fi
    start_cluster "$@"
}

# Fails if a sanitizer has reported on the controller, even one that a test has since restarted.
stop_cluster() {
    [[ ${CLUSTER:-} ]] || return 0
    local findings
    findings=$(sed -nE '/(ERROR|WARNING): [A-Za-z]+Sanitizer|: runtime error: /,+60p' \
        "$CLUSTER/log/slurmctld.out")
    cluster stop "$CLUSTER"
    [[ ! $findings ]] || fail "$findings"
}

# as USER COMMAND...: root, or user1 to user4 in $CLUSTER/home/USER. A hang fails the test.
as() {
    cluster exec "$CLUSTER" --user "$1" -- timeout --foreground --kill-after=5 120 "${@:2}"
}

# controller start|stop|kill|restart|pause|resume|pid
controller() {
    cluster controller "$CLUSTER" "$1"
}

controller_log() {
    cat "$CLUSTER/log/slurmctld.log"
}

# controller_logged TEXT
controller_logged() {
    grep -qF -- "$1" "$CLUSTER/log/slurmctld.log"
}

# Puts standard input in the rule file's place, in one step.
install_rules() {
    install -m 644 /dev/stdin "$CLUSTER/etc/jobcheck.yaml.new"
    mv "$CLUSTER/etc/jobcheck.yaml.new" "$CLUSTER/etc/jobcheck.yaml"
}

# set_conf KEY=VALUE...: in place of slurm.conf's lines for those keys, and in one step. From 23.11
# the daemons may still be reading it after a reconfigure, and half a line would end them.
set_conf() {
    local conf=$CLUSTER/etc/slurm.conf keys
    keys=$(IFS='|' && echo "${*%%=*}")
    { grep -Ev "^($keys)=" "$conf" && printf '%s\n' "$@"; } | install -m 644 /dev/stdin "$conf.new"
    mv "$conf.new" "$conf"
}

# job_field JOB FIELD: a field of `squeue --Format`, also of a job that has ended.
job_field() {
    as root squeue --noheader --states=all --jobs="$1" --Format="$2:"
}

# job_is JOB STATE: a condition for wait_until.
job_is() {
    [[ $(job_field "$1" State) == "$2" ]]
}

# job_waits_for JOB REASON: likewise.
job_waits_for() {
    [[ $(job_field "$1" Reason) == "$2" ]]
}

# count_jobs [SQUEUE_OPTION]...: each task of an array counts.
count_jobs() {
    local ids
    ids=$(as root squeue --noheader --array --format=%i "$@") || return
    wc -w <<<"$ids"
}

# jobs_number N [SQUEUE_OPTION]...: a condition for wait_until.
jobs_number() {
    [[ $(count_jobs "${@:2}") == "$1" ]]
}

queue_is_cleared() {
    local ids
    mapfile -t ids < <(as root squeue --noheader --format=%F)
    # bats runs teardown in a trap, where a bare return would give the test's status.
    ((${#ids[@]})) || return 0
    as root scancel --quiet "${ids[@]}"
    return 1
}

cancel_all_jobs() {
    wait_until 90 queue_is_cleared
}

# From 25.11 a controller with no accounting does not start if a partition lists a QOS.
for_this_release() {
    if slurm_since 25.11; then sed -E 's/ (Allow|Deny)Qos=[a-z]+//; /_qos:/d' "$1"; else cat "$1"; fi
}
