# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# What the tests of the commands share.

bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

# Sets $top, puts the built programs on the path, and enters the test's own folder with none of the
# variables that they read.
enter_sandbox() {
    top=$BATS_TEST_DIRNAME/../..
    PATH=${JOBCHECK_BUILD:-$top/build}:$PATH
    unset "${!SBATCH_@}" "${!SALLOC_@}" "${!SLURM_@}" JOBCHECK_RULES NO_COLOR
    cd "$BATS_TEST_TMPDIR" || return
}

# A file that needs more defines its own.
setup() {
    enter_sandbox
}

# Writes job.sh with a directive for each argument.
write_job() {
    {
        echo '#!/bin/bash -l'
        printf '#SBATCH %s\n' "$@"
        echo srun ./simulate
    } >job.sh
}
