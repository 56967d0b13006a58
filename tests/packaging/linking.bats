#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What the three parts link and export. Needs a finished scripts/build.

# shellcheck source=tests/packaging/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup() {
    plugin=$JOBCHECK_BUILD/.libs/job_submit_jobcheck.so
}

@test "the plugin exports only the names that Slurm looks up" {
    run nm --dynamic --defined-only --format=just-symbols "$plugin"
    assert_output "$(printf '%s\n' fini init job_modify job_submit plugin_{name,type,version})"
}

@test "the plugin links neither Lua nor what slurmctld must not load twice" {
    run ldd "$plugin"
    assert_output --partial libyaml
    refute_output --regexp 'lua|libslurm|jansson|hwloc'
    run nm --dynamic "$plugin"
    refute_output --regexp ' luaL?_'
}

@test "jobcheck links nothing of Slurm's" {
    run ldd "$JOBCHECK_BUILD/jobcheck"
    assert_output --partial libc.so
    refute_output --regexp 'slurm|munge|hwloc'
}
