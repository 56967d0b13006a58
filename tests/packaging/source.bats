#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Building and installing from a clone and from the tarball, outside either.

# shellcheck source=tests/packaging/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup_file() {
    need_tarball
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
    [[ ! ${cluster:-} ]] || "$top/scripts/cluster" stop "$cluster"
}

# without_slurm COMMAND...: with Slurm's headers hidden, as on a laptop.
without_slurm() {
    unshare --map-root-user --mount \
        sh -c 'mount -t tmpfs tmpfs /usr/include/slurm && exec "$@"' sh "$@"
}

in_cluster() {
    "$top/scripts/cluster" exec "$cluster" "$@"
}

assert_refusing() {
    run in_cluster --user user1 sbatch --time=4-0 --wrap=true
    assert_failure
    assert_output --partial "[max-time]"
}

@test "the tarball holds every file of the repository" {
    run comm -23 <(git -C "$clone" ls-files | sort) <(tar -tf "$tarball" | cut -d/ -f2- | sort)
    assert_output ""
}

@test "without Slurm, the tarball builds, installs and uninstalls jobcheck alone" {
    unpack_tarball
    chmod -R a-w source
    mkdir build && cd build
    run without_slurm ../source/configure --prefix="$BATS_TEST_TMPDIR/prefix" CFLAGS=-O0
    assert_success
    assert_line --regexp '^  jobcheck-admin +left out: it needs libslurm'
    assert_line --regexp '^  job_submit_jobcheck.so +left out: it needs --with-slurm-source=DIR'

    without_slurm make --silent --jobs="$(nproc)" install
    chmod -R u+w ../source
    run find ../prefix -name 'jobcheck-admin' -o -name '*.so' -o -name 'libjobcheck*'
    assert_output ""
    run ../prefix/bin/jobcheck --rules ../prefix/share/jobcheck/rules/pluton.yaml -- \
        --time=4-0 --wrap=true
    assert_failure 1
    assert_output --partial "[max-time]"

    make --silent uninstall distclean
    run find . ../prefix ! -type d
    assert_output ""
}

@test "scripts/rebuild, in a clone, replaces the plugin under a running controller" {
    local plugins before
    plugins=$(dirname "$(find "$SLURM_PREFIX"/lib* -maxdepth 3 -name select_cons_tres.so)")
    cluster=$("$top/scripts/cluster" start --no-slurmd --rules "$top/rules/pluton.yaml")
    # Slurm's plugin folder under DESTDIR is the one from which this controller has loaded ours.
    mkdir -p "root${plugins%/*}"
    ln -s "$cluster/plugins" "root$plugins"
    before=$(stat --format=%i "$cluster/plugins/job_submit_jobcheck.so")

    DESTDIR=root JOBCHECK_BUILD=build run "$clone/scripts/rebuild" "$SLURM_PREFIX" \
        "${SLURM_SOURCE:-$(slurm_source)}" CFLAGS=-O0
    assert_success
    assert_line "$PWD/root$plugins/job_submit_jobcheck.so"
    refute [ "$(stat --format=%i "$cluster/plugins/job_submit_jobcheck.so")" = "$before" ]
    assert_refusing
    "$top/scripts/cluster" controller "$cluster" restart
    assert_refusing

    "root$SLURM_PREFIX/bin/jobcheck-admin" validate "$top/rules/pluton.yaml"
    run git -C "$clone" status --porcelain
    assert_output ""
    as_root make --silent -C build/rebuild uninstall DESTDIR="$PWD/root"
    run find -L root -type f
    assert_output ""
}

@test "scripts/rebuild says which of its two folders is wrong" {
    export JOBCHECK_BUILD=build
    run -2 "$clone/scripts/rebuild" "$PWD" "$PWD"
    assert_output --partial "there is no Slurm in $PWD"
    run -2 "$clone/scripts/rebuild" "$SLURM_PREFIX" "$clone"
    assert_output --partial "$clone does not hold Slurm's source"
    run -2 "$clone/scripts/rebuild" "$SLURM_PREFIX" "$tarball"
    assert_output --partial "$tarball does not hold Slurm's source"
}

@test "configure finds the folders of a Slurm that was given its own --libdir and --sysconfdir" {
    mkdir -p slurm/lib64/slurm
    touch slurm/lib64/slurm/select_cons_tres.so
    sed 's|/etc/slurm/slurm.conf|/srv/batch/slurm.conf|' /usr/lib/*/libslurm.so \
        >slurm/lib64/libslurm.so
    "$clone/configure" --quiet --with-slurm="$PWD/slurm"
    run grep -E '^slurm(conf|plugin)dir' Makefile
    assert_line "slurmconfdir = /srv/batch"
    assert_line "slurmplugindir = $PWD/slurm/lib64/slurm"
}

@test "configure refuses a folder that is not Slurm's source" {
    run "$clone/configure" --with-slurm-source="$PWD"
    assert_failure
    assert_output --partial "$PWD does not hold Slurm's source"
}
