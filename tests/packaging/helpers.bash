# SPDX-License-Identifier: GPL-2.0-or-later
# What the packaging tests share: a clone of HEAD, and the release tarball made from it.
# Compiling is most of their time, so each way to build is taken once, and without optimisation.

bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

# shellcheck source=scripts/lib/slurm-source.sh
source "$BATS_TEST_DIRNAME/../../scripts/lib/slurm-source.sh"

clone=$BATS_SUITE_TMPDIR/clone
version=$("$JOBCHECK_BUILD/jobcheck" --version | awk '{ print $2; exit }')
tarball=$BATS_SUITE_TMPDIR/dist/jobcheck-$version.tar.gz

# Prints the X.Y.Z of the Slurm in that prefix.
release_in() {
    "$1/sbin/slurmctld" -V | awk '{ print $2 }'
}

# An unpacked tarball has no repository, so one is made of its files.
make_clone() {
    if [[ -e $top/.git ]]; then
        git clone --quiet "$top" "$clone"
    else
        make --silent -C "$JOBCHECK_BUILD" distdir distdir="$clone"
        git -C "$clone" init --quiet
        git -C "$clone" add --all
        git -C "$clone" -c user.name=test -c user.email=test@jobcheck.invalid commit -qm Import
        git -C "$clone" clean -dfqx
    fi
}

need_tarball() {
    [[ ! -f $tarball ]] || return 0
    need_packages packaging
    make_clone
    autoreconf --install "$clone"
    mkdir "${tarball%/*}"
    (cd "${tarball%/*}" && "$clone/configure" --quiet && make --silent dist)
}

# Unpacks the tarball as ./source.
unpack_tarball() {
    mkdir source
    tar --extract --file="$tarball" --strip-components=1 --directory=source
}

# Debian's rpm does not compress them.
assert_man_page() {
    assert_line --regexp "^/usr/share/man/man${1##*.}/$1(\.gz)?\$"
}

# assert_parts LISTER: `LISTER PACKAGE` prints that package's files, one a line.
assert_parts() {
    local page
    run "$1" jobcheck
    for page in "$clone"/docs/*.md; do
        assert_line "/usr/share/doc/jobcheck/${page##*/}"
    done
    assert_line /usr/bin/jobcheck
    assert_line /usr/share/bash-completion/completions/jobcheck
    assert_line /usr/share/jobcheck/rules/jobcheck.schema.json
    assert_line /usr/share/jobcheck/rules/timing.yaml
    assert_man_page jobcheck.1
    assert_man_page jobcheck.yaml.5
    run "$1" jobcheck-admin
    assert_line /usr/bin/jobcheck-admin
    assert_line /usr/share/bash-completion/completions/jobcheck-admin
    assert_man_page jobcheck-admin.8
}
