#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A federation of two clusters with the same rules. Jobs are submitted to "throwaway", whose nodes
# are small; "sibling" has one large node. Both controllers run in one throw-away cluster.

load helpers
load plugin

# Runs in the cluster. The sibling's slurm.conf is ours, with its own name, files, port and node.
start_sibling() {
    local folder=$CLUSTER/etc/sibling
    install -d -o slurm "$folder" /run/sibling /run/spool/far1
    cp "$CLUSTER"/etc/{jobcheck.yaml,cgroup.conf} "$folder"
    sed -E 's/^ClusterName=.*/ClusterName=sibling/; s|/run/state|/run/sibling|
        s/slurmctld.log/sibling.log/; /^(NodeName|PartitionName)=/d' "$SLURM_CONF" \
        >"$folder/slurm.conf"
    printf '%s\n' SlurmctldPort=6827 'PartitionName=main Nodes=far1 Default=YES' \
        'NodeName=far1 NodeAddr=127.0.0.1 Port=7100 CPUs=32 RealMemory=8000' >>"$folder/slurm.conf"
    sacctmgr --immediate add cluster sibling
    export SLURM_CONF=$folder/slurm.conf
    LD_PRELOAD=$(ldd "$CLUSTER"/plugins/*.so | awk '$1 ~ /^libasan/ { print $3 }') \
    ASAN_OPTIONS=detect_leaks=0 setsid slurmctld -D </dev/null &>"$CLUSTER/log/sibling.out" &
    setsid slurmd -D -N far1 </dev/null &>/dev/null &
}

sibling_is_idle() {
    [[ $(as root sinfo --clusters=sibling --noheader --format=%t 2>&1) == *idle ]]
}

# is_joined CLUSTER
is_joined() {
    local shown
    shown=$(as root scontrol --clusters="$1" show federation)
    [[ $shown == *'Yes/Yes Synced:Yes'* && $shown == *Features:far* ]]
}

setup_file() {
    printf '%s\n' SelectType=select/cons_tres SelectTypeParameters=CR_Core \
        'NodeName=near[1-2] CPUs=4 RealMemory=1000' 'PartitionName=long Nodes=ALL' \
        'PartitionName=main Nodes=ALL Default=YES MaxTime=60' >"$BATS_FILE_TMPDIR/shape.conf"
    cat >"$BATS_FILE_TMPDIR/rules.yaml" <<EOF
version: 1
network: 1Gbit
rewrites: [use: pick-partition, use: fewest-nodes]
checks: [{use: max-running, limit: 1, users: 4}, use: fits-cluster]
EOF
    start_cluster --accounting --shape "$BATS_FILE_TMPDIR/shape.conf" \
        --rules "$BATS_FILE_TMPDIR/rules.yaml"
    as root bash -ec "$(declare -f start_sibling); start_sibling" 3>&-
    wait_until 90 sibling_is_idle
    as root sacctmgr --immediate add federation both clusters=throwaway,sibling
    as root sacctmgr --immediate modify cluster sibling set features=far
    wait_until 90 is_joined throwaway
    wait_until 90 is_joined sibling
}

teardown_file() { stop_cluster; }

# field_at CLUSTER JOB FIELD
field_at() {
    as root squeue --clusters="$1" --local --noheader --jobs="$2" --Format="$3:" 2>&1 | tail -n 1
}

# runs_at CLUSTER JOB
runs_at() {
    [[ $(field_at "$1" "$2" State) == RUNNING ]]
}

@test "a job that only the sibling can hold is warned, and runs there" {
    run as user1 sbatch -c 16 --wrap='sleep 600'
    assert_output --partial 'Only another cluster of the federation could run the job'
    refute controller_logged 'refused uid=61001'
    # Newer releases refuse by themselves what the first cluster cannot hold.
    if ! slurm_since 23.02 || ((status == 0)); then
        wait_until 60 runs_at sibling "${output##* }"
    fi

    printf '#!/bin/bash\ntrue\n' >"$CLUSTER/etc/job.sh"
    echo '{version: 1, cluster: imported.yaml, checks: [use: fits-cluster]}' >"$CLUSTER/etc/own.yaml"
    as root jobcheck-admin import --output "$CLUSTER/etc/imported.yaml"
    run -0 as user1 jobcheck --rules "$CLUSTER/etc/own.yaml" "$CLUSTER/etc/job.sh" -- -c 16
    assert_output --partial 'Only another cluster of the federation could run the job'
}

@test "an array stays on its own cluster, so it must fit there" {
    turned_down '[fits-cluster] No node has 16 CPUs' user1 -c 16 --array=1-2
}

@test "a held job reaches the sibling with neither the picked partition nor a cap on its nodes" {
    run -0 as user2 sbatch --hold --time=600 -n 8 --cluster-constraint=far --wrap='sleep 600'
    assert_output --partial 'Using partition long'
    refute_output --partial '[fewest-nodes]'
    local job=${output##* }
    as user2 scontrol release "$job"
    wait_until 60 runs_at sibling "$job"
    assert_equal "$(field_at sibling "$job" Partition)" main
}

running_or_blocked() {
    [[ $(as root squeue --federation --noheader --user=user3 --format=%r | sort | xargs) == "$1" ]]
}

@test "max-running counts on each cluster" {
    submit user3
    submit user3
    submit user3
    wait_until 60 running_or_blocked 'Licenses None None'
}
