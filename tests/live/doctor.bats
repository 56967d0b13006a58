#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck-admin doctor: each fault is named, and its advice mends it. Each test ends healthy.

load helpers
load plugin
load doctor

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cat >rules.yaml <<'END'
version: 1
checks:
  - {use: max-running, limit: 5, users: 3}
END
    start_cluster --no-slurmd --rules rules.yaml --conf Licenses=matlab:2 \
        --conf SchedulerParameters=bf_hetjob_immediate,default_queue_depth=1000
    as root jobcheck-admin import --output "$CLUSTER/etc/cluster.yaml"
    mkdir "$CLUSTER/etc/site rules"
    echo 'version: 1' >"$CLUSTER/etc/site rules/more.yaml"
    printf '%s\n' 'cluster: cluster.yaml' 'include: site rules/more.yaml' >>rules.yaml
    install_rules <rules.yaml
}
teardown_file() { stop_cluster; }

setup() {
    etc=$CLUSTER/etc plugin=$CLUSTER/plugins/job_submit_jobcheck.so
    release=$(as root slurmctld -V)
    release=${release##* }
}

# built_for_21 FILE: makes a plugin for Slurm 21.08.7, which ends any process that loads it.
built_for_21() {
    mkdir -p "$(dirname "$1")"
    cc -shared -fPIC -x c -o "$1" - <<'END'
const char plugin_name[] = "jobcheck 0.1", plugin_type[] = "job_submit/jobcheck";
const unsigned plugin_version = 21 << 16 | 8 << 8 | 7;
__attribute__((constructor)) static void end(void) { __builtin_trap(); }
END
}

@test "a healthy site gets one ok for each check, whatever JOBCHECK_RULES says" {
    JOBCHECK_RULES=/missing healthy
    assert_equal "$(awk '{ printf "%s:%s ", $2, $1 }' <<<"$output")" "config:ok controller:ok \
plugin:ok rules:ok enabled:ok access:ok cluster:ok limit:ok settings:ok "
    reports ok plugin "$plugin is built for Slurm $release"
}

@test "an ordinary user is told which check needs root" {
    run -0 as user1 jobcheck-admin doctor --timeout 60
    reports skip access "run doctor as root to try the files as slurm"
}

@test "a plugin that is missing, damaged or something else is named" {
    mv "$plugin" "$CLUSTER/saved.so"
    fails plugin "there is no job_submit_jobcheck.so in $CLUSTER/plugins or /"
    assert_output --partial "plugin package for Slurm $release."
    head -c 5000 "$CLUSTER/saved.so" >"$plugin"
    fails plugin "$plugin is cut short or damaged"
    mv "$CLUSTER/saved.so" "$plugin"
    fails plugin "$etc/slurm.conf is not a shared library" --plugin "$etc/slurm.conf"
    fails plugin "it has no plugin_version" --plugin "$CLUSTER/bin/jobcheck"
    healthy
}

@test "when a plugin for another release stops the controller, the files show why" {
    controller stop
    mv "$plugin" "$CLUSTER/saved.so"
    built_for_21 "$plugin"
    run ! controller start
    fails plugin "$plugin is for Slurm 21.08.7, so slurmctld $release will not start" --timeout 1
    reports FAIL controller "does not answer"
    reports skip cluster "needs the controller"
    reports ok limit "the licence pool allows 5 running jobs each to 3 users"

    mv "$CLUSTER/saved.so" "$plugin"
    warns controller "does not answer" --slurm "$release" --timeout 1
    controller start
    healthy
}

@test "the plugin is checked against a Slurm about to be installed, by release or by prefix" {
    new=$CLUSTER/new
    built_for_21 "$new/lib64/slurm/select_cons_tres.so"
    for slurm in 21.08.7-2 "$new"; do
        fails plugin "is for Slurm $release, so slurmctld 21.08.7 will not start" --slurm "$slurm"
    done
    cp "$new/lib64/slurm/select_cons_tres.so" "$new/lib64/slurm/job_submit_jobcheck.so"
    warns plugin "$new/lib64/slurm/job_submit_jobcheck.so is jobcheck 0.1, and" --slurm "$new"
    fails plugin "is for Slurm 21.08.7" --plugin "$new/lib64/slurm/job_submit_jobcheck.so"
    healthy --slurm "$SLURM_PREFIX" --plugin "$plugin"

    run -2 doctor --slurm 25.11
    assert_output --partial "--slurm takes a whole release, such as 25.11.2, or the prefix"
}

@test "after an upgrade that leaves jobcheck behind, both the program and the plugin are named" {
    built_for_21 "$BATS_TEST_TMPDIR/slurm/select_cons_tres.so"
    sed "s|^PluginDir=.*|PluginDir=$CLUSTER/plugins:$BATS_TEST_TMPDIR/slurm|" "$etc/slurm.conf" \
        >"$etc/upgraded.conf"
    run -1 as root env SLURM_CONF="$etc/upgraded.conf" jobcheck-admin doctor --timeout 60
    reports FAIL controller "this jobcheck-admin is for Slurm $release, and 21.08.7 is installed"
    reports FAIL plugin "so slurmctld 21.08.7 will not start"
}

@test "without PluginDir, Slurm's own folder is searched" {
    printf 'SlurmctldHost=throwaway\nSlurmctldPort=1\nClusterName=other\n' >"$etc/bare.conf"
    run -1 as root env SLURM_CONF="$etc/bare.conf" jobcheck-admin doctor --timeout 1 \
        --plugin "$plugin"
    reports ok plugin "is built for Slurm $release"
}

@test "hosts that share one controller's address are not taken for a primary and a backup" {
    set_conf "SlurmctldHost=spare,throwaway(127.0.0.1)"
    controller restart
    healthy
    reports ok controller "answers on spare,throwaway"
    reports ok access "can read the rules"
    set_conf "SlurmctldHost=throwaway(127.0.0.1)"
    controller restart
}

@test "a slurm.conf that cannot be read is named at once" {
    run -1 as root env SLURM_CONF=/missing/slurm.conf jobcheck-admin doctor --timeout 3600
    reports FAIL config "/missing/slurm.conf: cannot be read"
    reports skip controller "needs slurm.conf"
}

@test "a plugin that is not enabled, not yet in force or not last is named" {
    set_conf JobSubmitPlugins=require_timelimit
    fails enabled "JobSubmitPlugins does not list jobcheck"
    assert_output --regexp "In $etc/slurm.conf:[0-9]+, set: JobSubmitPlugins=require_timelimit,job"
    controller restart
    set_conf JobSubmitPlugins=jobcheck
    fails enabled "in the running controller, JobSubmitPlugins does not list jobcheck"
    follow_advice
    set_conf JobSubmitPlugins=jobcheck,require_timelimit
    warns enabled "JobSubmitPlugins has require_timelimit after jobcheck"
    follow_advice
}

@test "rules that do not load are shown with their place, also under --rules" {
    printf 'version: 1\ncheks: []\n' >"$etc/new.yaml"
    fails rules "$etc/new.yaml:2:1: unknown key 'cheks'" --rules "$etc/new.yaml"
    mv "$etc/jobcheck.yaml" "$etc/new.yaml"
    fails rules "$etc/jobcheck.yaml: cannot be read"
    healthy --rules "$etc/new.yaml"
    mv "$etc/new.yaml" "$etc/jobcheck.yaml"
}

@test "each file and folder that SlurmUser cannot read, and each that anyone can write, is named" {
    chmod 600 "$etc/jobcheck.yaml" "$plugin"
    chmod 700 "$etc/site rules"
    chmod 666 "$etc/cluster.yaml"
    fails access "the user slurm cannot read $etc/jobcheck.yaml"
    reports FAIL access "the user slurm cannot read $plugin"
    reports FAIL access "more.yaml, because $etc/site rules is closed to it"
    reports FAIL access "any user can change $etc/cluster.yaml"
    follow_advice
}

@test "a user who cannot read the rules is not told that they are broken" {
    install -m 600 -o 64030 "$etc/jobcheck.yaml" "$etc/private.yaml"
    run -1 as user1 jobcheck-admin doctor --timeout 60 --rules "$etc/private.yaml"
    reports FAIL rules "you cannot read $etc/private.yaml"
    assert_output --partial "Run doctor as root."
    healthy --rules "$etc/private.yaml"
}

@test "state, hwloc's facts and the order of features are no difference" {
    as root scontrol update NodeName=compute-0-1 State=DRAIN Reason=test
    as root scontrol update PartitionName=compute1 State=DRAIN
    sed -i 's/\[BeeOND, SSD\]/[SSD, BeeOND]\n    numa_nodes: 2\n    network: 10Gbit/' \
        "$etc/cluster.yaml"
    grep -q numa_nodes "$etc/cluster.yaml"
    healthy
    as root scontrol update PartitionName=compute1 State=UP
}

@test "a stale cluster file is named with what differs" {
    sed -i 's/memory: 125G/memory: 1G/; s/memory: 128000M/memory: 1G/; s/compute-0-13\b/gone/' \
        "$etc/cluster.yaml"
    sed -i 's/compute-0-\[0-16\]/compute-0-[0-12]/' "$etc/cluster.yaml"
    as root scontrol update PartitionName=compute2 MaxTime=60
    as root scontrol create PartitionName=new Nodes=compute-2-0
    fails cluster "$etc/cluster.yaml is out of date"
    assert_output --partial "compute-1-[0-1]: memory is 125G, not 1G"
    assert_output --partial "compute-0-13: not in the file"
    assert_output --partial "gone: only in the file"
    assert_output --partial "partition compute0: nodes is compute-0-[0-16], not compute-0-[0-12]"
    assert_output --partial "partition compute2: max_time is 1h, not 72h"
    assert_output --partial "partition new: not in the file"
    follow_advice
    controller restart
    fails cluster "is out of date"
    assert_output --partial "partition new: only in the file"
    follow_advice
}

@test "a cluster file that differs only in a setting draws a warning" {
    echo 'enforces_associations: true' >>"$etc/cluster.yaml"
    warns cluster "$etc/cluster.yaml is out of date"
    assert_output --partial enforces_associations
    follow_advice
}

@test "a pool with other names or counts than the rules need is named" {
    set_conf Licenses=matlab:2,jobcheck_1:5
    fails limit "Licenses lacks jobcheck_[2-3], which max-running needs"
    follow_advice
    sed -i 's/limit: 5/limit: 7/' "$etc/jobcheck.yaml"
    fails limit "Licenses gives jobcheck_[1-3] a count of 5, and max-running is 7"
    set_conf Licenses=matlab:2,jobcheck_1:7,jobcheck_2:7,jobcheck_3:7
    fails limit "in the running controller, Licenses gives jobcheck_[1-3] a count of 5"
    follow_advice
}

@test "a pool that is used up, or nearly, is named" {
    for user in user1 user2 user3; do submit "$user"; done
    fails limit "the pool for 3 users is used up, so the next is refused"
    assert_output --partial "give max-running: users: 6"
    sed 's/users: 3/users: 6/' "$etc/jobcheck.yaml" | use_rules
    follow_advice
    submit user4
    submit root
    warns limit "5 of the pool's 6 licences are lent"
    sed 's/users: 6/users: 12/' "$etc/jobcheck.yaml" | use_rules
    fails limit "Licenses lacks jobcheck_[7-12]"
    follow_advice
}

@test "jobs that hold names above a lowered users are named, by slurm-conf too" {
    cp "$etc/jobcheck.yaml" "$etc/before.yaml"
    sed 's/users: 12/users: 3/' "$etc/before.yaml" | use_rules
    run doctor
    reports warn limit "jobs still hold jobcheck_[4-5], which the rules no longer lend"
    run -0 as root jobcheck-admin slurm-conf
    assert_output --partial "warning: the new line drops jobcheck_[4-12]"
    use_rules <"$etc/before.yaml"
    healthy
}

@test "a pool that the next Slurm cannot hold beside the site's licences is named" {
    sed 's/users: 12/users: 65534/' "$etc/jobcheck.yaml" >"$etc/new.yaml"
    fails limit "so 'users' can be 65533 at most" --rules "$etc/new.yaml" --slurm 25.05.1
}

@test "rules that only audit go before a Lua filter, and others after it" {
    printf 'version: 1\nmode: audit\nchecks: [use: time-required]\n' >"$etc/new.yaml"
    set_conf JobSubmitPlugins=lua,jobcheck
    warns enabled "has lua before jobcheck, so the audit takes the Lua's" --rules "$etc/new.yaml"
    assert_output --partial "set: JobSubmitPlugins=jobcheck,lua"
    set_conf JobSubmitPlugins=jobcheck,lua
    run -0 doctor --rules "$etc/new.yaml"
    reports ok enabled JobSubmitPlugins=jobcheck,lua
    warns enabled "has lua after jobcheck"
    set_conf JobSubmitPlugins=jobcheck
}

@test "bf_licenses fails only beside a pool, and the other parameters are kept" {
    set_conf SchedulerParameters=defer,BF_licenses,bf_continue
    set_conf MinJobAge=0
    ! slurm_since 23.02 || set_conf PreemptParameters=reclaim_licenses
    echo 'version: 1' >"$etc/new.yaml"
    run -0 doctor --rules "$etc/new.yaml"
    reports ok settings "none works against the rules"
    fails settings "SchedulerParameters has bf_licenses, so the main scheduler stops"
    assert_output --partial "set: SchedulerParameters=defer,bf_continue"
    reports warn settings "MinJobAge=0 keeps every job record"
    ! slurm_since 23.02 || reports warn settings "PreemptParameters has reclaim_licenses"
    follow_advice
}
