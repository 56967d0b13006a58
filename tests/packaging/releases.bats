#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# configure builds no plugin that the installed Slurm would refuse. Needs a finished scripts/build.

bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

# The files that configure reads in a source are copied, so that a test can change their release.
setup() {
    local build=${JOBCHECK_BUILD:-$BATS_TEST_DIRNAME/../../build} source
    prefix=${SLURM_PREFIX:-/usr}
    installed=$("$prefix/sbin/slurmctld" -V | cut -d' ' -f2)
    source=$(sed -n 's/^SLURM_SOURCE_CPPFLAGS = -isystem //p' "$build/Makefile")
    cd "$BATS_TEST_TMPDIR" && mkdir source
    (cd "$source" && cp --parents config.h slurm/slurm_version.h src/slurmctld/slurmctld.h \
        "$BATS_TEST_TMPDIR/source")
}

# configure_for RELEASE [OPTION]...: with a source of that release.
configure_for() {
    local major minor micro
    IFS=. read -r major minor micro <<<"$1"
    sed -i "s/\(define SLURM_VERSION_NUMBER\) .*/\1 $(printf '0x%02x%02x%02x' \
        "$major" "${minor#0}" "$micro")/" source/slurm/slurm_version.h
    "$BATS_TEST_DIRNAME/../../configure" --with-slurm-source=source "${@:2}"
}

@test "a source that differs only in its third number is refused, with the ways out" {
    run ! configure_for "${installed%.*}.99" --with-slurm="$prefix"
    assert_output --partial \
        "the source is of Slurm ${installed%.*}.99, but Slurm $installed is installed in $prefix."
    assert_line --regexp "to build for $installed, name its source: +--with-slurm-source=DIR"
    assert_line --regexp "yet to be installed, .* --with-slurm=no"
    assert [ ! -e Makefile ]
}

@test "where no controller is installed, the headers give the release" {
    mkdir headers
    ln -s "$prefix/include" headers
    run ! configure_for 27.05.1 --with-slurm="$PWD/headers"
    assert_output --partial "the source is of Slurm 27.05.1, but Slurm $installed is installed"
}

@test "--with-slurm=no configures the plugin for a Slurm that is yet to be installed" {
    run -0 configure_for 27.05.1 --with-slurm=no
    assert_line --regexp '^  job_submit_jobcheck.so +yes, for Slurm 27.05.1,'
}

@test "a source older than 22.05 is refused" {
    run ! configure_for 21.08.8 --with-slurm=no
    assert_output --partial "the plugin needs Slurm 22.05 or later"
}
