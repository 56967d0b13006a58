#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck when it does not know the cluster's release of Slurm.

load helpers

setup() {
    enter_sandbox
    export JOBCHECK_RULES=$PWD/rules.yaml
    echo '{version: 1}' >rules.yaml
}

@test "what only some releases refuse is a warning that names them" {
    write_job --exclusive --cpus-per-gpu=4
    run -0 jobcheck job.sh
    assert_line --regexp '^job.sh:3:9: warning: Slurm 23.02 to 26.05 would refuse this: '
    run -1 jobcheck --strict job.sh
    run -1 jobcheck --slurm-version=26.05 job.sh
    run -0 jobcheck --slurm-version=22.05 job.sh
    assert_output ''
}

@test "so is an option that older releases lack, and a dependency that newer ones refuse" {
    write_job --stepmgr
    run -0 jobcheck job.sh
    assert_line --partial 'Slurm 22.05 to 23.11 would refuse this: There is no option --stepmgr'
    run -0 jobcheck -- --dependency='after:1,after:2?after:3' --wrap=true
    assert_line --partial 'Slurm 25.11 to 26.05 would refuse this: '
}

@test "what every release refuses is an error, and the rest stays a warning" {
    write_job --stepmgr --dependency=afterok:
    run -1 jobcheck --format=json job.sh
    assert_equal "$(jq -c '[.files[0].findings[] | [.line, .level]]' <<<"$output")" \
        '[[2,"warning"],[3,"error"]]'
    assert_output --partial 'Put a job id after the colon.'
}

@test "a job that each release refuses for a reason of its own is refused" {
    write_job --stepmgr --exclusive --cpus-per-gpu=4
    run -1 jobcheck job.sh
}

@test "--fix leaves what some release takes" {
    write_job '--job-name=ocean\ run'
    run -0 --separate-stderr jobcheck --diff --unsafe-fixes job.sh
    assert_output ''
}

@test "a dependency that a later one overrides is not judged" {
    write_job --dependency=afterok:
    run -0 jobcheck job.sh -- --dependency=afterok:12
    assert_output ''
}
