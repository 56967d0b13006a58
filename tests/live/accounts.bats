#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# fits-account in a real controller with slurmdbd, at the centre that rules/centre.yaml describes.

load helpers
load plugin

setup_file() {
    start_cluster --rules "$RULES/centre.yaml" --shape "$TOP/tests/clusters/university.conf" \
        --accounts "$TOP/tests/clusters/university.accounts" --conf PriorityType=priority/multifactor
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

change() {
    as root sacctmgr --immediate --quiet modify "$@"
}

is_refused() {
    ! submit "$@" --test-only 2>/dev/null
}

is_warned() {
    [[ $(as user1 sbatch --test-only --time=60 --ntasks=2 --wrap=true 2>&1) == *GrpTRESMins* ]]
}

@test "import gives the shipped cluster file, and names people only with --accounts" {
    run diff <(as root jobcheck-admin import --accounts | grep -v '^#\|^slurm_version') \
        <(grep -v '^#\|^slurm_version' "$RULES/centre.cluster.yaml")
    assert_success
    run -0 as user2 jobcheck-admin import
    assert_line 'qos:'
    refute_output --partial user1
}

@test "a refusal names the limit, who set it and what was asked, and its offers start" {
    turned_down "[fits-account] QOS dev allows 2 GPUs a job (MaxTRESPerJob); this asks for 4 GPUs." \
        user1 -p accel --gres=gpu:4 --qos=dev
    assert_output --partial 'Try --qos=normal, --qos=urgent or --gres=gpu:2.'
    submit user1 -p accel --gres=gpu:4 --qos=normal --wait --wrap=true
    submit user1 -p accel --gres=gpu:2 --qos=dev --wait --wrap=true
}

@test "where Slurm would refuse the job too, its own words follow ours" {
    turned_down 'Invalid account or account/partition combination' user2 --account=physics
    assert_output --partial "You may not charge the account 'physics', only teaching."
    turned_down 'Invalid qos specification' user2 --qos=week
    turned_down 'Invalid license specification' user1 --licenses=matlb
    assert_output --partial 'Try --licenses=matlab'
    turned_down 'Requested reservation is invalid' user1 --reservation=gone
    turned_down 'Access denied to requested reservation' user2 --reservation=demo
    turned_down 'You have no account on this cluster' user4
}

@test "a limit that is only in use refuses nothing" {
    job=$(submit user1 --nodes=4 --ntasks=64)
    wait_until 60 job_is "$job" RUNNING
    job=$(submit user1 --ntasks=4)
    wait_until 60 job_waits_for "$job" QOSMaxCpuPerUserLimit
}

@test "an update is held to the same limits, and one that mends a job passes" {
    job=$(submit user1 --hold --qos=dev)
    refused_by fits-account TimeLimit=31
    refused_by fits-account NumCPUs=17
    refused_by fits-account Partition=highmem
    refused_by fits-account QOS=wide
    update user1 "$job" QOS=normal NumCPUs=17
}

@test "a new QOS alone does not lengthen a job" {
    job=$(submit user1 --hold --time=10)
    update user1 "$job" QOS=urgent
    assert_equal "$(shown "$job" TimeLimit)" 00:10:00
}

@test "a limit that an administrator has waived does not block an update of something else" {
    job=$(submit user1 --hold --qos=dev)
    update root "$job" TimeLimit=60
    update user1 "$job" JobName=other
}

@test "a change made with sacctmgr holds for the next job, and doctor sees that the file is stale" {
    change qos dev set MaxWall=5
    wait_until 30 is_refused user1 --qos=dev
    turned_down 'QOS dev allows 5 minutes a job' user1 --qos=dev
    run as root jobcheck-admin doctor
    assert_output --partial 'qos: not as in the file'
    assert_output --partial 'import --accounts --output'
    change qos dev set MaxWall=30
    wait_until 30 submit user1 --hold --qos=dev
}

@test "a new default account holds for the next job" {
    submit user3 --hold --cpus-per-task=9
    change user user3 set DefaultAccount=teaching
    wait_until 30 is_refused user3 --cpus-per-task=9
    turned_down 'Account teaching allows 8 CPUs a job' user3 --cpus-per-task=9
    change user user3 set DefaultAccount=chemistry
    wait_until 30 submit user3 --hold --cpus-per-task=9
}

@test "a limit that is taken off a parent account no longer holds for its sub-accounts" {
    change account science set MaxTRESPerJob=cpu=2
    controller restart
    turned_down 'Account science allows 2 CPUs a job' user1 --ntasks=3
    change account science set MaxTRESPerJob=cpu=-1
    # A newer controller keeps the inherited limit, and holds jobs to it, until it is restarted.
    ! slurm_since 23.02 || controller restart
    wait_until 30 submit user1 --hold --ntasks=3
    refute grep 'cpu=2"' <(as root jobcheck-admin import --accounts)
}

@test "a budget with too little left is a warning" {
    change account physics set GrpTRESMins=cpu=100
    wait_until 30 is_warned
    run -0 as user1 sbatch --hold --time=60 --ntasks=2 --wrap=true
    assert_output --regexp 'Account physics has [0-9]+ CPU minutes? left of 100 CPU minutes'
    change account physics set GrpTRESMins=cpu=-1
}

@test "with slurmdbd down the verdicts are the same, and import still works" {
    local before
    before=$(as root jobcheck-admin import --accounts)
    as root sacctmgr --immediate shutdown
    turned_down 'QOS dev allows 30 minutes a job' user1 --qos=dev --time=31
    turned_down 'Account teaching allows 8 CPUs a job' user2 --cpus-per-task=9
    submit user1 --hold --qos=week --time=5-0
    assert_equal "$(as root jobcheck-admin import --accounts)" "$before"
}
