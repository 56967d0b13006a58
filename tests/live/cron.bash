# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# For tests that use scrontab. Load it after helpers.

# Debian's 22.05 has no scrontab among its programs, but has it in the source that the plugin was
# built against.
provide_scrontab() {
    [[ ! -x $CLUSTER/slurm/bin/scrontab ]] || return 0
    local source libraries
    source=$(sed -n 's/^SLURM_SOURCE_CPPFLAGS = -isystem //p' "$JOBCHECK_BUILD/Makefile")
    libraries=$(sed -n 's/^PluginDir=.*://p' "$CLUSTER/etc/slurm.conf")
    (cd "$source/src/scrontab" && cc -w -I"$source" ./*.c -rdynamic -o "$CLUSTER/bin/scrontab" \
        -Wl,-z,noexecstack,-b,binary,default_crontab.txt,usage.txt,-b,default \
        -L"$libraries" -Wl,-rpath,"$libraries" -lslurmfull)
}

# crontab N [MINUTES]: replaces user1's crontab with one of N yearly jobs.
crontab() {
    for _ in $(seq "$1"); do
        printf '#SCRON --time=%s\n@yearly true\n' "${2:-10}"
    done | as user1 scrontab -
}
