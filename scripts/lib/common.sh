# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# What every script needs: where the checkout is, and how to speak to the user.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export JOBCHECK_BUILD=${JOBCHECK_BUILD:-$top/build} SLURM_PREFIX=${SLURM_PREFIX:-/usr}
# shellcheck disable=SC2034 # for the scripts that source this
cache=${XDG_CACHE_HOME:-$HOME/.cache}/jobcheck

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 2
}

# Prints the comment that opens the running script.
usage() {
    sed -n '3,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# as_root COMMAND...: through sudo if need be, which is told where the build and Slurm are.
as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        command -v sudo >/dev/null || die "this needs root, and there is no sudo: $*"
        sudo env "JOBCHECK_BUILD=$JOBCHECK_BUILD" "SLURM_PREFIX=$SLURM_PREFIX" "$@"
    fi
}

# wait_until SECONDS COMMAND...: repeats the command until it succeeds; fails after that long.
wait_until() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS <= deadline)) || return 1
        sleep 0.05
    done
}
