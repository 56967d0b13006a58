#!/usr/bin/env bats
# What a packager relies on. Needs a finished scripts/build.

bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

setup() {
    build=${JOBCHECK_BUILD:-$BATS_TEST_DIRNAME/../../build}
    plugin=$build/.libs/job_submit_jobcheck.so
    cd "$BATS_TEST_TMPDIR" || return
}

# without_slurm COMMAND...: with Slurm's headers hidden, as on a laptop.
without_slurm() {
    unshare --map-root-user --mount \
        sh -c 'mount -t tmpfs tmpfs /usr/include/slurm && exec "$@"' sh "$@"
}

@test "make install puts the programs in bin and the plugin beside Slurm's own" {
    make --silent -C "$build" install DESTDIR="$PWD/root"
    run root/usr/local/bin/jobcheck --version
    assert_output --regexp '^jobcheck [0-9]+\.[0-9]+\.[0-9]+'
    run root/usr/local/bin/jobcheck-admin validate "$BATS_TEST_DIRNAME/../../rules/pluton.yaml"
    assert_success

    run find root -name 'job_submit_jobcheck*' -printf '/%P\n'
    assert_output --regexp '^/[^[:space:]]*/job_submit_jobcheck\.so$'
    assert [ -f "${output%/*}/select_cons_tres.so" ]
    run find root -name 'libjobcheck*'
    assert_output ""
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
    run ldd "$build/jobcheck"
    assert_output --partial libc.so
    refute_output --regexp 'slurm|munge|hwloc'
}

@test "without Slurm, configure and make build jobcheck alone and say what they left out" {
    make --silent -C "$build" distdir distdir="$PWD/source"
    cd source
    run without_slurm ./configure CFLAGS=-O0
    assert_success
    assert_line --regexp '^  jobcheck-admin +left out: it needs libslurm'
    assert_line --regexp '^  job_submit_jobcheck.so +left out: it needs --with-slurm-source=DIR'

    without_slurm make --silent --jobs="$(nproc)"
    assert [ ! -e jobcheck-admin ]
    assert [ ! -e .libs/job_submit_jobcheck.so ]
    run ./jobcheck --rules rules/pluton.yaml -- --time=4-0 --wrap=true
    assert_failure 1
    assert_output --partial "[max-time]"
}

@test "configure refuses a folder that is not Slurm's source" {
    run "$BATS_TEST_DIRNAME/../../configure" --with-slurm-source="$PWD"
    assert_failure
    assert_output --partial "$PWD does not hold Slurm's source"
}

@test "make distcheck passes" {
    run make --silent --jobs="$(nproc)" -C "$build" distcheck DISTCHECK_CONFIGURE_FLAGS=CFLAGS=-O0
    assert_success
    assert_output --partial "archives ready for distribution"
}
