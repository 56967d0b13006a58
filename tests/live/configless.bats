#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A configless site: only the controller has slurm.conf, and other hosts fetch it from there.

load helpers
load plugin
load doctor

setup_file() {
    printf '%s\n' 'version: 1' 'checks:' '  - {use: max-time, limit: 1h}' \
        '  - {use: max-running, limit: 2, users: 4}' >"$BATS_FILE_TMPDIR/rules.yaml"
    start_cluster --no-slurmd --rules "$BATS_FILE_TMPDIR/rules.yaml" \
        --conf SchedulerParameters=bf_hetjob_immediate,default_queue_depth=1000 \
        --shape "$TOP/tests/clusters/plain.conf" --conf SlurmctldParameters=enable_configless

    # The other host has a folder of its own where this Slurm looks for slurm.conf, and no plugin.
    usual=$(sed -n 's/^slurmconfdir = //p' "$JOBCHECK_BUILD/Makefile")
    export usual
    mkdir -p "$CLUSTER"/login/{etc,parent}
    cat >"$CLUSTER/login/enter" <<'END'
set -e
echo login >/proc/sys/kernel/hostname
if [ ! -d "$usual" ]; then
    mount --rbind "${usual%/*}" "$CLUSTER/login/parent"
    mount -t tmpfs -o mode=755 tmpfs "${usual%/*}"
    ln -s "$CLUSTER"/login/parent/* "${usual%/*}"
    mkdir "$usual"
fi
mount --bind "$CLUSTER/login/etc" "$usual"
mount -t tmpfs tmpfs "$CLUSTER/plugins"
cd "$CLUSTER/login"
exec env -u SLURM_CONF "$@"
END
}
teardown_file() { stop_cluster; }
setup() { rm -f "$CLUSTER/login/etc/jobcheck.yaml"; }

# on_login [VARIABLE=VALUE]... COMMAND...
on_login() {
    as root unshare --mount --uts sh "$CLUSTER/login/enter" "$@"
}

copy_rules() {
    cp "$CLUSTER/etc/jobcheck.yaml" "$CLUSTER/login/etc"
}

@test "on a host with no slurm.conf, doctor asks the controller and says where the rules go" {
    run -0 on_login SLURM_CONF_SERVER=127.0.0.1 jobcheck-admin doctor --timeout 60
    reports skip config "there is no $usual/slurm.conf"
    reports skip plugin "the plugin is not on this host; run doctor on throwaway"
    reports ok enabled "JobSubmitPlugins=jobcheck"
    reports warn rules "there is no $usual/jobcheck.yaml, so jobcheck checks no site rules"
    assert_output --partial "Copy the controller's $CLUSTER/etc/jobcheck.yaml there"

    copy_rules
    run -0 on_login SLURM_CONF_SERVER=127.0.0.1 jobcheck-admin doctor --timeout 60
    reports ok limit "the licence pool allows 2 running jobs each"
    run -1 on_login jobcheck -- --time=61 --wrap=true
    assert_output --partial "[max-time]"
}

@test "slurmd's cache gets included files but not the rules, and the plugin still applies them" {
    cd "$CLUSTER/etc"
    grep -E '^(JobSubmitPlugins|Licenses)=' slurm.conf >jobcheck.conf
    sed -i -E '/^(JobSubmitPlugins|Licenses)=/d' slurm.conf
    echo 'Include jobcheck.conf' >>slurm.conf
    controller restart
    cd /
    as root mkdir -p /run/spool/n1
    on_login sh -c 'setsid slurmd -D -N n1 --conf-server 127.0.0.1 </dev/null >/dev/null 2>&1 &' 3>&-
    wait_until 60 as root test -f /run/slurm/conf/slurm.conf
    as root test -f /run/slurm/conf/jobcheck.conf
    as root test ! -e /run/slurm/conf/jobcheck.yaml

    run -1 on_login sbatch --time=61 --wrap=true
    assert_output --partial "[max-time]"
    run -0 on_login jobcheck -- --time=61 --wrap=true
    assert_output --partial "no site rules were checked"
}

@test "beside a cached slurm.conf, the rules in the usual folder are found, also inside a job" {
    copy_rules
    run -1 on_login jobcheck -- --time=61 --wrap=true
    assert_output --partial "[max-time]"
    run -1 on_login srun --time=1 --nodelist=n1 jobcheck -- --time=61 --wrap=true
    assert_output --partial "[max-time]"

    run -0 on_login jobcheck-admin doctor --timeout 60
    reports ok config "/run/slurm/conf/slurm.conf, a copy of the controller's"
    reports ok rules "$usual/jobcheck.yaml loads"
    refute_line --regexp '^warn'
}

@test "the advice never says to edit the cache, and another cluster does not get these rules" {
    sed 's/limit: 2/limit: 3/' "$CLUSTER/etc/jobcheck.yaml" >"$CLUSTER/login/etc/jobcheck.yaml"
    run -1 on_login jobcheck-admin doctor --timeout 60
    assert_output --partial "In the controller's slurm.conf, put the Licenses line"
    run -0 on_login SLURM_CONF=/other/slurm.conf jobcheck -- --time=61 --wrap=true
    assert_output --partial "no site rules were checked"
}
