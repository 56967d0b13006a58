# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Installs what scripts/packages.txt lists, without starting or enabling any system service.

# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Debian starts these on installation. The throw-away cluster runs copies of its own.
declare -A service_of=(
    [munge]=munge [slurmctld]=slurmctld [slurmd]=slurmd [slurmdbd]=slurmdbd
    [slurmrestd]=slurmrestd [mariadb-server]=mariadb
)

# Prints those of the named packages that are not installed.
missing_packages() {
    comm -23 <(printf '%s\n' "$@" | sort -u) \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null |
            sed -n 's/^installed //p' | sort -u)
}

# forbid_services FILE: a policy-rc.d that exits 101 is Debian's way not to start what is installed.
forbid_services() {
    printf '#!/bin/sh\nexit 101\n' | as_root tee "$1" >/dev/null
    as_root chmod 755 "$1"
}

apt_install_stopped() (
    local policy=/usr/sbin/policy-rc.d
    if [[ ! -e $policy ]]; then
        trap 'as_root rm -f "$policy"' EXIT
        forbid_services "$policy"
    fi
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
)

disable_service() {
    if command -v systemctl >/dev/null; then
        as_root systemctl --quiet disable "$1"
    elif [[ -e /etc/init.d/$1 ]]; then
        as_root update-rc.d "$1" disable
    fi
}

install_packages() {
    local absent package
    mapfile -t absent < <(missing_packages "${!service_of[@]}")
    say "installing $*"
    as_root apt-get update -qq || say "some package lists are stale; trying anyway"
    apt_install_stopped "$@" || die "could not install $*"
    # A service that the machine had before is its administrator's business.
    for package in "${absent[@]}"; do
        [[ $(missing_packages "$package") ]] || disable_service "${service_of[$package]}"
    done
}

# need_packages PURPOSE...
need_packages() {
    local wanted missing
    mapfile -t wanted < <(awk -v purposes=" $* " \
        'NF && index(purposes, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
        "$top/scripts/packages.txt")
    if ! command -v apt-get >/dev/null; then
        say "there is no apt here; assuming that you have the likes of ${wanted[*]}"
        return
    fi
    mapfile -t missing < <(missing_packages "${wanted[@]}")
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}
