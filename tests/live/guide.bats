#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Every example in Pluton's guide runs, and nothing is said about it.

load helpers
load verdicts

setup_file() { start_cluster --rules "$RULES/pluton.yaml"; }
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

example() {
    accepted "" -t 00:10:00 "$@"
}

@test "the guide's -n 2 -c 4 runs in silence" {
    example -n 2 -c 4
}

@test "the guide's --mem=8192 runs in silence" {
    example --mem=8192
}

@test "the guide's -c 2 --mem-per-cpu=2G runs in silence" {
    example -c 2 --mem-per-cpu=2G
}

@test "the guide's --exclusive -n 2 -c 2 runs in silence" {
    example --exclusive -n 2 -c 2
}

@test "the guide's --gres=gpu:K20:1 runs in silence" {
    example --gres=gpu:K20:1
}

@test "the guide's -p compute1 runs in silence" {
    example -p compute1
}

@test "the guide's -n 1 -c 4 --mem-per-cpu=4G runs in silence" {
    example -n 1 -c 4 --mem-per-cpu=4G
}

@test "the guide's -N 1 -n 8 runs in silence" {
    example -N 1 -n 8
}

@test "the guide's -N 2 --ntasks-per-node 4 -n 8 runs in silence" {
    example -N 2 --ntasks-per-node 4 -n 8
}

@test "the guide's -N 1 -n 2 -c 4 runs in silence" {
    example -N 1 -n 2 -c 4
}

@test "the guide's -n 2 --ntasks-per-node 2 -c 4 runs in silence" {
    example -n 2 --ntasks-per-node 2 -c 4
}

@test "the guide's -N 2 --ntasks-per-node 1 --gres=gpu:K20:1 runs in silence" {
    example -N 2 --ntasks-per-node 1 --gres=gpu:K20:1
}

@test "the guide's -C SSD -p compute2 runs in silence" {
    example -C SSD -p compute2
}

@test "the guide's -C BeeOND -N 2 runs in silence" {
    example -C BeeOND -N 2
}

@test "the guide's interactive shell opens in silence" {
    example -c 2 --mem-per-cpu=1024
    # script(1) provides the terminal.
    run as user1 script --quiet --return /dev/null --command \
        'srun -t 00:10:00 -c 2 --mem-per-cpu=1024 --pty bash -ic "tty && env" 2>err' </dev/null
    assert_success
    assert_output --partial /dev/pts/
    assert_output --partial SLURM_CPUS_PER_TASK=2
    assert_equal "$(<"$CLUSTER/home/user1/err")" ""
}

@test "over InfiniBand, tasks are left to spread" {
    example -n 32
}
