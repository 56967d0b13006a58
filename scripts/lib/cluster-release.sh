# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# How a throw-away cluster differs from one release of Slurm to the next.

# slurm_since RELEASE: whether the cluster's Slurm, or else that in $SLURM_PREFIX, is that new.
slurm_since() {
    local prefix=${CLUSTER:+$CLUSTER/slurm} version
    version=$("${prefix:-$SLURM_PREFIX}/sbin/slurmctld" -V)
    [[ ! ${version##* } < $1 ]]
}

# slurm_is RELEASE: whether it is of that release, with any third number.
slurm_is() {
    slurm_since "$1" && ! slurm_since "$1.99"
}

# slurmd always loads a cgroup plugin, though nothing here uses one. Until that could be disabled,
# only the plugin for version 1 leaves the machine's hierarchy alone.
add_release_settings() {
    local dir=$1 cgroups=cgroup/v1
    ! slurm_since 24.05 || cgroups=disabled
    echo "CgroupPlugin=$cgroups" >"$dir/etc/cgroup.conf"
}
