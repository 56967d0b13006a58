#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The Debian packages, built from the tarball and installed in a root that has nothing else.
# The tests are steps in that root's life, and run in this order.

# shellcheck source=tests/packaging/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup_file() {
    local maker
    need_tarball
    need_packages root package
    cd "$BATS_FILE_TMPDIR" || return
    "$top/scripts/root" make roots/clean "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" \
        iproute2 &
    maker=$!
    unpack_tarball
    SLURM_SOURCE='' JOBCHECK_BUILD=$PWD/clean DEB_BUILD_OPTIONS=noopt source/scripts/package >made
    wait "$maker"
}

teardown_file() {
    as_root rm -rf --one-file-system "$BATS_FILE_TMPDIR"/{roots,clean}
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
    release=$(release_in /usr) architecture=$(dpkg --print-architecture)
    next=${release%.*}.$((${release##*.} + 1))
}

# in_root [--offline] COMMAND...: there, ./clean is /build.
in_root() {
    JOBCHECK_BUILD=$PWD "$top/scripts/root" exec roots/clean "$@"
}

# apt_get ARGUMENTS: one word, for the root's shell to expand.
apt_get() {
    in_root sh -c "DEBIAN_FRONTEND=noninteractive apt-get -qy --no-install-recommends \
        -o Dpkg::Use-Pty=0 $1"
}

files_of() {
    dpkg-deb --fsys-tarfile clean/packages/"$1"_*.deb | tar --list | cut -c2-
}

installed() {
    # shellcheck disable=SC2016 # dpkg-query expands this
    in_root dpkg-query --show -f '${db:Status-Status} ${Version}' "$1"
}

# offer_controller VERSION: the archive has one Slurm, so its slurmctld is given another version.
offer_controller() {
    # shellcheck disable=SC2016 # the root's shell expands these
    in_root sh -ec 'mkdir -p /offer && cd /offer
        [ -d files ] || { apt-get download -qq slurmctld && dpkg-deb -R slurmctld_*.deb files; }
        sed -i "s/^Version: .*/Version: $1/" files/DEBIAN/control
        dpkg-deb --build files new.deb
        { dpkg-deb --field new.deb && echo "Filename: ./new.deb" &&
            echo "Size: $(stat -c %s new.deb)" && echo "SHA256: $(sha256sum <new.deb | cut -c-64)"
        } >Packages
        echo "deb [trusted=yes] file:/offer ./" >/etc/apt/sources.list.d/offer.list
        apt-get update -qq --no-list-cleanup -o Dir::Etc::SourceList=/dev/null' sh "$1"
}

@test "scripts/package names three packages, and writes nothing in the source" {
    run cat made
    assert_line "$PWD/clean/packages/jobcheck_${version}_$architecture.deb"
    assert_line "$PWD/clean/packages/jobcheck-admin_$version+slurm${release}_$architecture.deb"
    assert_line "$PWD/clean/packages/jobcheck-plugin_$version+slurm${release}_$architecture.deb"
    run diff <(cd source && find . -type f -printf '%P\n' | sort) \
        <(tar -tf "$tarball" | grep -v '/$' | cut -d/ -f2- | sort)
    assert_success
    assert_parts files_of
}

@test "the checker installs and works with nothing of Slurm's" {
    apt_get 'install /build/packages/jobcheck_*.deb'
    run in_root dpkg-query --show
    refute_output --regexp 'slurm|munge|hwloc'
    run -1 in_root jobcheck --rules /usr/share/jobcheck/rules/pluton.yaml -- --time=4-0 --wrap=true
    assert_output --partial "[max-time]"
}

@test "the plugin brings its slurmctld, which refuses a job, and the doctor is content" {
    apt_get 'install /build/packages/*.deb'
    run in_root --offline tests/packaging/first-job
    assert_line "sbatch: error: [max-time] 96 hours is over the limit of 72 hours."
    assert_line --regexp '^Submitted batch job [0-9]+$'
    assert_line --regexp '^ok +plugin'
    assert_success
}

@test "neither apt nor dpkg takes another Slurm release while the plugin is installed" {
    local before
    before=$(installed slurmctld)
    offer_controller "$next-1"
    run apt_get full-upgrade
    assert_output --regexp $'kept back:\n +slurmctld'
    run ! apt_get 'install slurmctld'
    assert_output --partial jobcheck-plugin
    run ! in_root dpkg --install /offer/new.deb
    assert_output --partial "jobcheck-plugin conflicts with slurmctld (>= $next~)"
    assert_equal "$(installed slurmctld)" "$before"
    assert_equal "$(installed jobcheck-plugin)" "installed $version+slurm$release"
}

@test "apt takes another Debian revision of the same release" {
    offer_controller "$release-99"
    apt_get upgrade
    assert_equal "$(installed slurmctld)" "installed $release-99"
    assert_equal "$(installed jobcheck-plugin)" "installed $version+slurm$release"
}

@test "the plugin can be reinstalled while slurm.conf names it, and removed only afterwards" {
    apt_get 'install --reinstall /build/packages/jobcheck-plugin_*.deb'
    run ! apt_get 'remove --allow-remove-essential jobcheck-plugin'
    assert_line --partial "/etc/slurm/slurm.conf:JobSubmitPlugins=jobcheck"
    assert_line --partial "Take jobcheck out of JobSubmitPlugins first"
    assert_equal "$(installed jobcheck-plugin)" "installed $version+slurm$release"

    in_root sed -i 's/^JobSubmitPlugins/#&/' /etc/slurm/slurm.conf
    apt_get 'remove --allow-remove-essential jobcheck-plugin jobcheck-admin jobcheck'
    run in_root find /usr -name '*jobcheck*'
    assert_output ""
}
