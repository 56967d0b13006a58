#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The advice that needs hwloc's facts.

load helpers

setup() {
    enter_sandbox
    cat >rules.yaml <<'YAML'
version: 1
cluster:
  nodes:
    cores[1-2]: &node
      cpus: 32
      sockets: 2
      cores_per_socket: 16
      threads_per_core: 2
      memory: 64G
      numa_nodes: 2
      hwloc_cores: 32
      hwloc_threads: 64
    threads1: {<<: *node, cpus: 64}
    hidden1: {<<: *node, cpus: 64, cores_per_socket: 32, threads_per_core: 1}
    unknown1: {cpus: 32, memory: 64G}
  partitions:
    cores: {nodes: "cores[1-2]", default: true}
    threads: {nodes: threads1}
    hidden: {nodes: hidden1}
    mixed: {nodes: "cores1,unknown1"}
YAML
}

check() {
    run -0 jobcheck --rules rules.yaml -- "$@" --wrap=true
}

@test "tasks that do not divide among the NUMA nodes get sizes that do" {
    check -n 3 -c 10
    assert_line --partial 'warning: -c 10: With 3 tasks of 10 CPUs on a node, a task straddles two NUMA nodes of 16 CPUs'
    assert_line --partial 'Use --cpus-per-task=8, or put at most 2 tasks on each node.'
}

@test "nothing is said of NUMA if the tasks divide, cannot, or may get other nodes" {
    local options
    for options in '-n 4 -c 8' '-N 2 -n 4 -c 10' '-c 20' '-p mixed -n 3 -c 10'; do
        # shellcheck disable=SC2086
        check $options
        assert_output ''
    done
}

@test "8 CPUs that are 4 cores get a note" {
    check -p threads -c 8
    assert_line --partial 'note: -c 8: 8 CPUs are only 4 cores here, where Slurm counts hardware threads [threads-not-cores]'
    assert_line --partial 'Add --hint=nomultithread for 8 cores'
    check -p hidden -c 8
    assert_line --partial 'Use --cpus-per-task=16 for 8 cores'
}

@test "a job that has chosen about threads gets no note" {
    check -p threads -c 8 --hint=nomultithread
    assert_output ''
    check -p threads -c 8 --hint=multithread
    assert_output ''
}
