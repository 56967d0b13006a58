#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The RPMs, built from the tarball by Debian's rpm. That knows nothing of what dpkg installed, so
# it is told not to look for dependencies.

# shellcheck source=tests/packaging/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup_file() {
    need_tarball
    rpmbuild -ta --quiet --nodeps "$tarball" --define "_topdir $BATS_FILE_TMPDIR" \
        --define "_dbpath $BATS_FILE_TMPDIR/db" --define 'optflags -O0' \
        --define "slurm_source $(slurm_source)"
}

setup() {
    release=$(release_in /usr)
}

# query PACKAGE OPTION...
query() {
    rpm --dbpath "$BATS_FILE_TMPDIR/db" --query --package "${@:2}" \
        "$BATS_FILE_TMPDIR"/RPMS/*/"$1-$version"-*.rpm
}

files_of() {
    query "$1" --list
}

@test "the RPMs hold what the Debian packages do, with the plugin where Slurm's spec file has its own" {
    assert_parts files_of
    run files_of jobcheck-plugin
    assert_line "$(rpm --eval '%{_libdir}')/slurm/job_submit_jobcheck.so"
}

@test "the plugin's RPM requires the exact Slurm release, and shows it in its own" {
    run query jobcheck-plugin --requires
    assert_line "slurm-slurmctld$(rpm --eval '%{?_isa}') = $release"
    run query jobcheck-plugin --queryformat '%{RELEASE}'
    assert_output "1.slurm$release"
}

@test "the checker's RPM requires nothing of Slurm's" {
    run query jobcheck --requires
    assert_line --partial libyaml
    refute_output --regexp 'slurm|munge|hwloc'
}

@test "rpmbuild says what to add when it is not given Slurm's source" {
    run rpmbuild -ta --nodeps "$tarball" --define "_topdir $BATS_TEST_TMPDIR" \
        --define "_dbpath $BATS_FILE_TMPDIR/db"
    assert_failure
    assert_line "Add --define 'slurm_source PATH': the source of Slurm $release"
}
