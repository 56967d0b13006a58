# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# The source of Debian's Slurm, configured, since the plugin includes headers that no package has.
# It is kept by version in the user's cache, where every checkout shares it.

# shellcheck source=scripts/lib/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

# Prints "VERSION URI SUITE COMPONENT" for the newest package of that Slurm release on offer.
find_slurm_archive() {
    apt-cache madison libslurm-dev | awk -v release="$1-" '
        !found && index($3, release) == 1 && $NF == "Packages" {
            match($6, /\/[^\/]*$/)
            print $3, $5, substr($6, 1, RSTART - 1), substr($6, RSTART + 1)
            found = 1
        }'
}

# Unpacks it as ./source. apt gets a source list and a state of its own: the system's stay as is.
download_slurm_source() {
    local version archive
    read -r version archive < <(find_slurm_archive "$1") || return
    echo "deb-src $archive" >sources.list
    mkdir -p lists/partial cache
    local apt=(apt-get -q -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
    "${apt[@]}" update && "${apt[@]}" source --download-only "slurm-wlm=$version" &&
        dpkg-source --extract ./*.dsc source
}

# prepare_slurm_source RELEASE DIR: the folder appears only once it is complete.
prepare_slurm_source() {
    local work=$2.partial log=$2.log
    [[ $(find_slurm_archive "$1") ]] || as_root apt-get update -qq
    [[ $(find_slurm_archive "$1") ]] ||
        die "apt does not offer Slurm $1; name its configured source in SLURM_SOURCE"
    say "fetching and configuring the source of Slurm $1 in $2 (once; about a minute)"
    rm -rf "$work"
    mkdir "$work"
    (cd "$work" && download_slurm_source "$1" && cd source &&
        ./configure --disable-dependency-tracking) >"$log" 2>&1 ||
        die "that failed; see $log"
    mv "$work/source" "$2"
    rm -rf "$work" "$log"
}

# Prints the folder of the configured source that matches the installed Slurm.
slurm_source() {
    local version
    version=$(dpkg-query -W -f '${source:Upstream-Version}' libslurm-dev 2>/dev/null) ||
        die "Debian's Slurm is not installed; name your Slurm's configured source in SLURM_SOURCE"
    local dir=$cache/slurm-$version
    mkdir -p "$cache"
    (
        flock 9
        [[ -d $dir ]] || prepare_slurm_source "$version" "$dir"
    ) 9>"$dir.lock" || return
    echo "$dir"
}
