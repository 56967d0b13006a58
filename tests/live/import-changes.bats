#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# On a cluster with every setting, the plugin and import have the same facts, also as they change.

load helpers
load import

setup_file() {
    for_this_release "$TOP/tests/clusters/settings.conf" >"$BATS_FILE_TMPDIR/shape.conf"
    start_cluster --no-slurmd --rules "$(fits_only)" --shape "$BATS_FILE_TMPDIR/shape.conf"
}

teardown_file() {
    stop_cluster
}

teardown() {
    cancel_all_jobs
}

accepted() {
    wait_until 10 is_silent "$@"
    run -0 as user1 sbatch --hold --wrap=true "$@"
}

refused() {
    run -1 as user1 sbatch --hold --wrap=true "$@"
    assert_output --partial '[fits-cluster]'
}

# MaxNodeCount leaves room for other nodes, so the plugin only warns of what the present ones lack.
# A warning rests on facts that may be a second old.
warns() {
    [[ $(as user1 sbatch --test-only --wrap=true "$@" 2>&1) == *'[fits-cluster]'*'register later'* ]]
}

is_silent() {
    [[ $(as user1 sbatch --test-only --wrap=true "$@" 2>&1) != *'[fits-cluster]'* ]]
}

warned() {
    wait_until 10 warns "$@"
}

# The plugin may take a second to notice that a node is gone.
controller_sees() {
    as user1 sbatch --test-only --wrap=true 2>/dev/null
    [[ $(controller_log | grep -F 'the cluster has' | tail -n 1) == *"has $1,"* ]]
}

@test "every setting is imported, with hidden partitions and nodes that are yet to come" {
    run -0 imported
    # Slurm 22.05 does not show which gres are not used up.
    ! slurm_since 23.02 || assert_output --partial bandwidth:no_consume:4096
    assert_equal "$(sed '/^#/d; /^slurm_version:/d; /^licenses: {}$/d; s/:no_consume//' <<<"$output")" \
        "$(for_this_release "$TOP/tests/data/settings.cluster.yaml")"
    assert_plugin_agrees
}

@test "the plugin follows an update of a partition" {
    refused --nodes=4
    as root scontrol update PartitionName=all MaxNodes=4
    accepted --nodes=4
    assert_plugin_agrees
    warned -p gpu -c 12
    as root scontrol update PartitionName=gpu Nodes=mixed,boards
    accepted -p gpu -c 12
    assert_plugin_agrees
}

@test "the plugin follows an update of a node's features" {
    warned -C fresh
    as root scontrol update NodeName=smt09 AvailableFeatures=fresh ActiveFeatures=fresh
    accepted -C fresh
    assert_plugin_agrees
}

@test "the plugin follows dynamic nodes as they are created and deleted" {
    warned -c 48
    as root scontrol create 'NodeName=dynamic[1-2]' CPUs=48 RealMemory=64000 State=CLOUD
    accepted -c 48 --nodes=2
    assert_plugin_agrees
    cancel_all_jobs
    as root scontrol delete NodeName=dynamic1
    wait_until 10 controller_sees '9 nodes'
    warned -c 48 --nodes=2
    accepted -c 48
    assert_plugin_agrees
    cancel_all_jobs
    as root scontrol delete NodeName=dynamic2
    wait_until 10 controller_sees '8 nodes'
    warned -c 48
    assert_plugin_agrees
}

@test "the plugin follows a reconfigure" {
    refused -p added
    echo 'PartitionName=added Nodes=mixed' >>"$CLUSTER/etc/slurm.conf"
    as root scontrol reconfigure
    accepted -p added
    warned -p added -c 9
    assert_plugin_agrees
}

@test "MaxCPUsPerSocket is followed where Slurm has it" {
    as root scontrol create PartitionName=small Nodes=smt10
    accepted -p small -c 5
    if slurm_since 23.02; then
        as root scontrol update PartitionName=small MaxCPUsPerSocket=2
        warned -p small -c 5
        assert_regex "$(imported | entry small)" 'max_cpus_per_socket: 2'
    else
        refute_regex "$(imported)" max_cpus_per_socket
    fi
    assert_plugin_agrees
}
