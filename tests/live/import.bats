#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck-admin import on Pluton, and the plugin's facts beside the imported ones.
# shellcheck disable=SC2154 # bats sets $stderr

load helpers
load import

setup_file() {
    start_cluster --rules "$(fits_only)"
    cp "$TOP"/tests/data/hwloc/*.xml "$CLUSTER/etc"
}

teardown_file() {
    stop_cluster
}

setup() {
    etc=$CLUSTER/etc out=$BATS_TEST_TMPDIR/out
    mkdir "$out"
}

# surveyed SED_SCRIPT: what an edited gigabit.xml adds to a node.
surveyed() {
    sed "$1" "$etc/gigabit.xml" >"$etc/edited.xml"
    imported --hwloc "compute-0-13=$etc/edited.xml" | entry compute-0-13
}

# fails MESSAGE [OPTION]...: with status 1, printing and writing nothing.
fails() {
    run -1 --separate-stderr imported "${@:2}"
    assert_output ''
    [[ $stderr == *"$1"* ]] || fail "expected '$1' in: $stderr"
    run -1 as root jobcheck-admin import --output "$out/cluster.yaml" "${@:2}"
    assert_equal "$(ls "$out")" ''
}

@test "importing Pluton gives its shipped cluster file, with the cluster's name and version" {
    local version own='/^#/d; /^name:/d; /^slurm_version:/d; /^licenses: {}$/d'
    version=$(as root sinfo --version)
    run -0 imported
    assert_line 'name: throwaway'
    assert_line "slurm_version: \"${version##* }\""
    assert_equal "$(sed "$own" <<<"$output")" "$(sed "$own" "$RULES/pluton.cluster.yaml")"
    assert_plugin_agrees
}

@test "nodes that are down, drained or busy still count, and change nothing in the file" {
    local before
    before=$(imported)
    as root scontrol update 'NodeName=compute-0-[13,15]' State=DRAIN Reason=test
    as root scontrol update NodeName=compute-0-13 State=DOWN Reason=test
    as user1 sbatch --output=/dev/null --wrap='sleep 600'
    wait_until 30 jobs_number 1 -tR
    assert_equal "$(imported)" "$before"
    assert_plugin_agrees
    as user1 sbatch --gres=gpu:K40:1 --wrap=true
    as user1 sbatch --gres=gpu:K20:3 --wrap=true
    cancel_all_jobs
    # The node that was down may have come back by itself, and then could not be resumed.
    as root scontrol update 'NodeName=compute-0-[13,15]' State=DRAIN Reason=test
    as root scontrol update 'NodeName=compute-0-[13,15]' State=RESUME
}

@test "--hwloc adds each file's topology to its own nodes, and keeps the fingerprint" {
    run -0 --separate-stderr imported --hwloc "compute-0-[0-3]=$etc/gigabit.xml" \
        --hwloc "compute-1-[0-1]=$etc/infiniband.xml"
    assert_equal "$stderr" ''
    assert_line --index 0 "$(imported | sed -n 1p)"
    assert_regex "$(entry 'compute-0-[0-3]' <<<"$output")" \
        'numa_nodes: 2 hwloc_sockets: 2 hwloc_cores: 16 hwloc_threads: 32 hwloc_gpus: 1 network: 1Gbit$'
    # Each of its four groups of cores has two memories.
    assert_regex "$(entry 'compute-1-[0-1]' <<<"$output")" \
        'numa_nodes: 4 hwloc_sockets: 2 hwloc_cores: 24 hwloc_threads: 24 network: 10Gbit$'
    assert_regex "$(entry 'compute-0-[4-12]' <<<"$output")" 'gres: gpu:K20:1$'
}

@test "the network is left unknown, with a note, if any device may be faster than a gigabit" {
    local edit
    for edit in 's/8086:1521/8086:1572/' 's/0300 .1002:515e./0200 [15b3:1017]/' \
        's/"card1" osdev_type="1"/"usb0" osdev_type="2"/' '/0200 .8086/,+2d'; do
        run -0 --separate-stderr surveyed "$edit"
        assert_output --regexp 'hwloc_gpus: 1$'
        assert_regex "$stderr" "note: hwloc shows no InfiniBand on compute-0-13, .* 'network'"
    done
}

@test "a fabric is known by its card or by its driver alone" {
    run -0 surveyed 's/0300 .1002:515e./0208 [8086:24f0]/'
    assert_output --partial 'network: 10Gbit'
    run -0 surveyed 's/"card1" osdev_type="1"/"mlx5_0" osdev_type="3"/'
    assert_output --partial 'network: 10Gbit'
}

@test "--hwloc without a file reads this machine, and one that is unlike the node is pointed out" {
    run -0 --separate-stderr imported --hwloc compute-1-0 --hwloc "compute-2-0=$etc/infiniband.xml"
    assert_regex "$(entry compute-1-0 <<<"$output")" "hwloc_threads: $(getconf _NPROCESSORS_ONLN)\b"
    assert_regex "$stderr" 'warning: hwloc sees 24 cores .* another number of CPUs on compute-2-0'
}

@test "--output replaces a file through a link, keeps its mode and leaves nothing else" {
    install -m 640 /dev/null "$out/real.yaml"
    ln -s real.yaml "$out/link.yaml"
    run -0 as root jobcheck-admin import --output "$out/link.yaml"
    assert_output ''
    assert_equal "$(<"$out/real.yaml")" "$(imported)"
    assert_equal "$(cd "$out" && stat -c '%n %a' ./*)" $'./link.yaml 777\n./real.yaml 640'
    run -2 as root jobcheck-admin import --output "$out/absent/cluster.yaml"
    assert_output --partial 'cluster.yaml: error: cannot write: No such file or directory'
    run -2 as root jobcheck-admin import --output "$out"
    assert_output --partial 'cannot write: it is not a regular file'
}

@test "a node that the cluster does not have is an error" {
    fails "'comptue-1-0', which is not a node of this cluster; did you mean 'compute-1-0'?" \
        --hwloc "comptue-1-0=$etc/infiniband.xml"
}

@test "the network that hwloc found decides whether fewest-nodes acts" {
    as root jobcheck-admin import --output "$etc/cluster.yaml" \
        --hwloc "compute-0-[0-16]=$etc/gigabit.xml" --hwloc "compute-1-[0-1]=$etc/infiniband.xml"
    install_rules <<<'{version: 1, cluster: cluster.yaml, rewrites: [use: fewest-nodes]}'
    wait_until 30 controller_logged 'rewrites=1 checks=0'
    local command
    for command in 'sbatch --test-only' 'jobcheck --'; do
        # shellcheck disable=SC2086 # a command and its option
        run -0 as user1 $command -n 8 --wrap=true
        assert_output --partial 'the network between nodes is only 1 Gbit/s'
        # shellcheck disable=SC2086
        run -0 as user1 $command -n 8 -p compute1 --wrap=true
        refute_output --partial 'network'
    done
}

@test "a controller that hangs or is stopped is an error" {
    controller pause
    fails "the controller did not answer within 1 second; see whether it is up" --timeout 1
    controller resume
    controller stop
    fails "see whether it is up with 'scontrol ping'" --timeout 1
}
