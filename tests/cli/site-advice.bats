#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The advice that a site turns on, and turning advice off.
# shellcheck disable=SC2016 # the scripts under test hold variables
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

setup() {
    enter_sandbox
    rules=$top/rules
}

# check RULES LINE...: checks a script of those lines, which the rules must accept.
check() {
    printf '%s\n' "${@:2}" >job.sh
    run -0 jobcheck --rules "$1" --format=gcc job.sh
}

@test "a script that is not a login shell is told so, and repaired" {
    check "$rules/gigabit.yaml" '#!/bin/bash' '#SBATCH -t 10' true
    assert_output --regexp '^job.sh:1:1: warning: This is not a login shell.*#!/bin/bash -l.*\[login-shell\]$'
    run -0 jobcheck --rules "$rules/gigabit.yaml" --fix --unsafe-fixes job.sh
    assert_equal "$(head -n 1 job.sh)" '#!/bin/bash -l'
    check "$rules/gigabit.yaml" '#!/bin/bash' '#SBATCH -t 10' '. /etc/profile'
    assert_output ''
}

@test "setting a protected variable is found, and reading it is not" {
    check "$rules/pluton.yaml" '#!/bin/bash' '#SBATCH -t 10' 'export CUDA_VISIBLE_DEVICES=0' \
        'OFFLOAD_DEVICES=1 ./a' 'echo CUDA_VISIBLE_DEVICES=$CUDA_VISIBLE_DEVICES'
    assert_line --index 0 --partial 'job.sh:3:8: warning: Jobs must not change CUDA_VISIBLE_DEVICES'
    assert_line --index 1 --partial 'job.sh:4:1: warning: Jobs must not change OFFLOAD_DEVICES'
    assert_equal "${#lines[@]}" 2
}

@test "scratch files in /tmp are found, and other paths are not" {
    check "$rules/pluton.yaml" '#!/bin/bash' '#SBATCH -t 10' './a --scratch=/tmp/$USER' \
        './a >/scratch/tmp/x /tmpfs # /tmp' 'rm -r /tmp/old'
    assert_output --regexp '^job.sh:3:5: warning: Jobs must not keep scratch files in /tmp.*-C SSD.*\[no-tmp\]$'
    assert_equal "${#lines[@]}" 1
}

@test "a program that takes every core must be told how many to use" {
    check "$rules/timing.yaml" '#!/bin/bash' '#SBATCH -t 10 -c 2' '# threads' 'srun cplex -f run.txt'
    assert_output --partial 'job.sh:4:6: warning: cplex starts a thread for every core of the node, and this job has 2 CPUs'
    check "$rules/timing.yaml" '#!/bin/bash' '#SBATCH -t 10 -c 2' 'cplex <<END' 'set threads 2' END
    assert_output ''
}

@test "only a timing run is told to take a whole node and whole cores" {
    check "$rules/timing.yaml" '#!/bin/bash' '#SBATCH -t 10 --comment=timing' ./a
    assert_output --partial 'Add --exclusive and --hint=nomultithread. [timing-run]'
    check "$rules/timing.yaml" '#!/bin/bash' '#SBATCH -t 10 --comment=timing --exclusive --hint=nomultithread'
    assert_output ''
    check "$rules/timing.yaml" '#!/bin/bash' '' '# A test' \
        '#SBATCH --ntasks=1 --cpus-per-task=1 --time=10:00 --mem-per-cpu=10' ./a
    assert_output ''
}

@test "a long job is told to ask for a checkpoint signal" {
    check "$rules/efficiency.yaml" '#!/bin/bash' '#SBATCH -t 1-0' ./a
    assert_output --partial 'job.sh:2:9: warning: The job may run for 24 hours, and gets no warning of its end'
    check "$rules/efficiency.yaml" '#!/bin/bash' '#SBATCH -t 1-0 --signal=B:USR1@60' ./a
    assert_output ''
}

@test "a comment disables advice for its line or for the script, and never a site's rule" {
    check "$rules/pluton.yaml" '#!/bin/bash' '#SBATCH -t 10' 'cd /tmp # jobcheck disable=no-tmp' 'cd /tmp'
    assert_output --regexp '^job.sh:4:4: '
    check "$rules/gigabit.yaml" '#!/bin/bash' '#SBATCH -t 10' '# jobcheck disable=login-shell,no-tmp' 'cd /tmp'
    assert_output ''
    printf '#!/bin/bash\n# jobcheck disable=time-required\n' >job.sh
    run -1 jobcheck --rules "$rules/pluton.yaml" job.sh
    assert_output --partial '[time-required]'
}

@test "a site can reword advice or turn it off, and its own id wins" {
    local script=('#!/bin/bash' '#SBATCH --time=24:00' ./a) id
    echo 'version: 1' >site.yaml
    check site.yaml "${script[@]}"
    id=${output##*[} id=${id%]}
    printf 'version: 1\nadvice: {use: %s, message: "Solo {job.time}."}\n' "$id" >site.yaml
    check site.yaml "${script[@]}"
    assert_output --partial 'warning: Solo 24 minutes.'
    printf 'version: 1\nadvice: {use: %s, mode: off}\n' "$id" >site.yaml
    check site.yaml "${script[@]}"
    assert_output ''
    printf 'version: 1\nchecks: {id: %s, require: true}\n' "$id" >site.yaml
    check site.yaml "${script[@]}"
    assert_output ''
}
