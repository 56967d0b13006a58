#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Settings of slurm.conf under which a job runs that the nodes and partitions alone would rule out.
# The plugin, and jobcheck with an imported cluster file, must both let it through.

load helpers
load import

teardown() { stop_cluster; }

# start_with LINE...: a cluster with these lines in slurm.conf, and jobcheck's copy of the facts.
start_with() {
    printf '%s\n' SelectType=select/cons_tres "$@" >"$BATS_TEST_TMPDIR/shape.conf"
    # Backfill always counts a job's memory, so the main scheduler must be at work.
    start_cluster_with_reasons --rules "$(fits_only)" --shape "$BATS_TEST_TMPDIR/shape.conf"
    printf '#!/bin/bash\ntrue\n' >"$CLUSTER/etc/job.sh"
    echo '{version: 1, cluster: imported.yaml, checks: [use: fits-cluster]}' >"$CLUSTER/etc/own.yaml"
    as root jobcheck-admin import --output "$CLUSTER/etc/imported.yaml"
}

# check USER OPTION...
check() {
    as "$1" jobcheck --rules "$CLUSTER/etc/own.yaml" "$CLUSTER/etc/job.sh" -- "${@:2}"
}

# runs USER OPTION...: with no word from either.
runs() {
    run -0 check "$@"
    refute_output --partial '[fits-cluster]'
    run -0 as "$1" sbatch "${@:2}" "$CLUSTER/etc/job.sh"
    refute_output --partial '[fits-cluster]'
    wait_until 60 job_is "${output##* }" COMPLETED
}

# refused TEXT USER OPTION...: by both.
refused() {
    run -1 check "${@:2}"
    assert_output --partial "$1"
    run -1 as "$2" sbatch "${@:3}" "$CLUSTER/etc/job.sh"
    assert_output --partial "$1"
}

readonly small='NodeName=n1 Sockets=1 CoresPerSocket=4 RealMemory=1000'

@test "a partition's own SelectTypeParameters can stop memory being tracked" {
    start_with SelectTypeParameters=CR_Core_Memory "$small" 'PartitionName=usual Nodes=n1' \
        'PartitionName=own Nodes=n1 SelectTypeParameters=CR_Core'
    runs user1 -p own -c 4 --mem-per-cpu=900
    refused '[fits-cluster]' user1 -p usual -c 4 --mem-per-cpu=900
    assert_plugin_agrees
}

@test "or start it" {
    start_with SelectTypeParameters=CR_Core "$small" 'PartitionName=usual Nodes=n1' \
        'PartitionName=own Nodes=n1 SelectTypeParameters=CR_Core_Memory'
    runs user1 -p usual -c 4 --mem-per-cpu=900
    refused '[fits-cluster]' user1 -p own -c 4 --mem-per-cpu=900
}

@test "they count for nothing under CR_CPU" {
    start_with SelectTypeParameters=CR_CPU "$small" \
        'PartitionName=own Nodes=n1 SelectTypeParameters=CR_Core_Memory'
    runs user1 -p own -c 4 --mem-per-cpu=900
}

@test "AllowGroups goes by a group's id, and a blank is part of a name" {
    start_with "$small" 'PartitionName=p Nodes=n1 Default=YES'
    printf '%s\n' pupils:x:61101: 'domain users:x:61102:user2' >>"$CLUSTER/system/group"
    local groups
    for groups in pupils 'domain users' 'staff, students'; do
        as root scontrol update PartitionName=p AllowGroups="$groups"
        as root jobcheck-admin import --output "$CLUSTER/etc/imported.yaml"
        assert_plugin_agrees
        if [[ $groups == *,* ]]; then
            runs user1
            refused "only for the groups staff and ' students'" user2
        else
            runs user2
            refused 'is only for the group' user1
        fi
    done
}

is_idle() {
    [[ $(as root sinfo --noheader --nodes="$1" --format=%t) == idle ]]
}

# For a job that it accepts, the plugin may go by nodes that are a second old.
is_not_warned() {
    [[ $(as user1 sbatch --test-only "$@" --wrap=true 2>&1) != *'[fits-cluster]'* ]]
}

@test "with room under MaxNodeCount, a job is warned and runs once its node has registered" {
    start_with MaxNodeCount=3 TreeWidth=65533 SelectTypeParameters=CR_Core "$small" \
        'PartitionName=p Nodes=ALL Default=YES'
    run -0 check user1 -N 2
    assert_output --partial 'Only nodes that register later could run the job'
    # Newer releases refuse the job themselves, until the node is there.
    run as user1 sbatch -N 2 "$CLUSTER/etc/job.sh"
    assert controller_logged 'warned uid=61001 job=new [fits-cluster] The job needs 2 nodes'
    refute controller_logged 'refused uid=61001'
    refused 'The job needs 4 nodes' user1 -N 4

    as root mkdir /run/spool/late
    echo '127.0.0.1 late' >>"$CLUSTER/system/hosts"
    as root slurmd -Z -N late --conf RealMemory=1000 3>&-
    wait_until 60 is_idle late
    as root jobcheck-admin import --output "$CLUSTER/etc/imported.yaml"
    wait_until 10 is_not_warned -N 2
    runs user1 -N 2
}

@test "26.05 gives a node more than --ntasks-per-node under CR_ONE_TASK_PER_CORE" {
    start_with SelectTypeParameters=CR_Core_Memory,CR_ONE_TASK_PER_CORE \
        'NodeName=n[1-2] Sockets=2 CoresPerSocket=32 ThreadsPerCore=2 RealMemory=64000' \
        'PartitionName=p Nodes=ALL Default=YES'
    local options=(-N1 -c11 --ntasks-per-node=2 -n4 --mem=1G)
    if slurm_since 26.05; then
        runs user1 "${options[@]}"
    else
        run -1 as user1 sbatch "${options[@]}" "$CLUSTER/etc/job.sh"
        run -1 check user1 "${options[@]}"
    fi
}

@test "import says that PrivateData hides the nodes or the partitions from a user" {
    local hidden
    for hidden in nodes partitions; do
        stop_cluster
        start_with "PrivateData=$hidden" "$small" 'PartitionName=p Nodes=n1'
        run -1 imported
        assert_output --partial "slurm.conf has PrivateData=$hidden, which hides them from you"
    done
}
