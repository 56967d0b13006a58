#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck --live on clusters with unusual settings.
# shellcheck disable=SC2154 # bats sets $stderr

load helpers
load live

teardown() { stop_cluster; }

@test "every setting that a cluster file records is read as import reads it" {
    local show_cloud_nodes=()
    slurm_since 23.02 || show_cloud_nodes=(--conf PrivateData=cloud)
    for_this_release "$TOP/tests/clusters/settings.conf" >"$BATS_TEST_TMPDIR/shape.conf"
    start_cluster --shape "$BATS_TEST_TMPDIR/shape.conf" --no-slurmd "${show_cloud_nodes[@]}"
    assert_live_equals_import
}

@test "what PrivateData hides is said to be unchecked, and refuses nothing" {
    local hidden
    start_cluster --shape "$TOP/tests/clusters/university.conf" \
        --accounts "$TOP/tests/clusters/university.accounts"
    job=$(as user1 sbatch --parsable --begin=now+1hour -p highmem --mem=100G --wrap=true)
    for hidden in accounts,jobs,reservations,usage,users nodes,reservations partitions; do
        set_conf "PrivateData=$hidden"
        controller restart
        run -0 --separate-stderr as user1 jobcheck --refresh -- --reservation=demo -p course -n 8 --wrap=true
        assert_regex "$stderr" 'not checked: .*PrivateData='
        run -0 as user1 jobcheck --live -- -p accel --gres=gpu:2 --wrap=true
        explained "$job" later --begin
        run as user1 jobcheck --live -- --qos=dev --time=31 --wrap=true
        [[ $hidden == partitions ]] || assert_failure 1
    done
}

@test "a site's Lua filter is pointed out" {
    start_cluster --no-slurmd
    cp "$TOP/tests/bench/baseline_job_submit.lua" "$CLUSTER/etc/job_submit.lua"
    set_conf JobSubmitPlugins=lua
    controller restart
    run -0 as user1 jobcheck --live -- --wrap=true
    assert_output "jobcheck: note: the site's own filter (lua) may still change or refuse a job"
}

@test "--why names the nodes that have not yet registered" {
    local job
    start_cluster --shape "$TOP/tests/clusters/plain.conf" --no-slurmd
    job=$(as user1 sbatch --parsable --time=10 --wrap=true)
    explained "$job" waiting 'It needs some of n\[1-2\], which are down or drained'
}
