# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Fills a throw-away cluster's folder with its configuration. Starts nothing.
# Functions take that folder first, unless they say otherwise.

# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/lib/cluster-release.sh
source "$(dirname "${BASH_SOURCE[0]}")/cluster-release.sh"

# Takes the clients' settings from the cluster, and none from a real Slurm that we may run under.
use_cluster() {
    unset "${!SLURM_@}"
    export CLUSTER=$1 SLURM_CONF=$1/etc/slurm.conf
    local slurm
    slurm=$(readlink "$1/slurm")
    export PATH=$1/bin:$slurm/bin:$slurm/sbin:$PATH:/usr/sbin:/sbin
}

# The files that stand in for /etc's. Odd users are in the group "staff", even ones in "students".
write_system_files() {
    local dir=$1 i
    printf '%s\n' root:x:0:0::/root:/bin/bash slurm:x:64030:64030::/:/bin/false \
        nobody:x:65534:65534::/:/bin/false >"$dir/system/passwd"
    printf '%s\n' root:x:0: tty:x:5: slurm:x:64030: nogroup:x:65534: \
        staff:x:61100:user1,user3 students:x:61101:user2,user4 >"$dir/system/group"
    for i in 1 2 3 4; do
        echo "user$i:*:6100$i:6100$i::$dir/home/user$i:/bin/bash" >>"$dir/system/passwd"
        echo "user$i:x:6100$i:" >>"$dir/system/group"
        mkdir -p "$dir/home/user$i"
        chown "6100$i:6100$i" "$dir/home/user$i"
    done
    echo "127.0.0.1 localhost throwaway" >"$dir/system/hosts"
    printf '%s: files\n' passwd group hosts >"$dir/system/nsswitch.conf"
    (umask 077 && head -c 128 /dev/urandom >"$dir/etc/munge.key")
}

# Copies, because the cluster's users may be unable to read the checkout, and a rebuild must not
# change a loaded plugin.
copy_build() {
    local dir=$1 build=$2 file
    for file in "$build"/jobcheck{,-admin}; do
        [[ ! -f $file ]] || install "$file" "$dir/bin"
    done
    file=$build/.libs/job_submit_jobcheck.so
    [[ ! -f $file ]] || install "$file" "$dir/plugins"
}

# slurm_plugin_dir PREFIX
slurm_plugin_dir() {
    local plugin
    for plugin in "$1"/{lib*/slurm,lib/*/slurm-wlm}/select_cons_tres.so; do
        [[ ! -f $plugin ]] || { dirname "$plugin" && return; }
    done
    die "there is no Slurm in $1"
}

# State and spool are under /run, which is the cluster's own and in memory.
write_slurm_conf() {
    local dir=$1 plugins
    plugins=$(slurm_plugin_dir "$(readlink "$dir/slurm")")
    cat >"$dir/etc/slurm.conf" <<EOF
ClusterName=throwaway
SlurmctldHost=throwaway(127.0.0.1)
SlurmUser=slurm
PluginDir=$dir/plugins:$plugins
StateSaveLocation=/run/state
SlurmctldPidFile=/run/state/slurmctld.pid
SlurmctldLogFile=$dir/log/slurmctld.log
SlurmdSpoolDir=/run/spool/%n
SlurmdPidFile=/run/spool/%n.pid
SlurmdLogFile=$dir/log/slurmd-%n.log
MailProg=/bin/true
MpiDefault=none

# The nodes claim hardware that this machine lacks, and confine nothing.
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none

# Jobs start at once, and a busy machine is not taken for a dead one.
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1,bf_interval=1,bf_hetjob_immediate
KillWait=1
MessageTimeout=30
BatchStartTimeout=60
SlurmdTimeout=0
ReturnToService=2

EOF
}

# add_accounting DIR ACCOUNTS
# The port is on the cluster's own loopback. Nothing is enforced until a test asks for it with
# --conf AccountingStorageEnforce=associations,qos,limits.
add_accounting() {
    local dir=$1 plugins
    plugins=$(slurm_plugin_dir "$(readlink "$dir/slurm")")
    cat >>"$dir/etc/slurm.conf" <<EOF
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=localhost
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=task=1

EOF
    install -m 600 -o 64030 /dev/stdin "$dir/etc/slurmdbd.conf" <<EOF
DbdHost=localhost
SlurmUser=slurm
PluginDir=$plugins
PidFile=/run/state/slurmdbd.pid
LogFile=$dir/log/slurmdbd.log
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StoragePort=3306
StorageUser=slurm
EOF
    install -m 644 "$2" "$dir/etc/accounts"
}

# Both controllers use one port, so each listens only on its own host's address. A slurmctld ends
# the one that its pid file names, so the backup mounts a /run/host of its own.
add_backup() {
    local dir=$1
    echo "127.0.0.2 standby" >>"$dir/system/hosts"
    sed -i 's|^SlurmctldPidFile=.*|SlurmctldPidFile=/run/host/slurmctld.pid|' "$dir/etc/slurm.conf"
    cat >>"$dir/etc/slurm.conf" <<EOF
SlurmctldHost=standby(127.0.0.2)
SlurmctldTimeout=10
CommunicationParameters=NoCtldInAddrAny

EOF
}

# write_gres DIR NODES GRES: Slurm ignores a GPU that has no device, so each gets /dev/null.
write_gres() {
    local dir=$1 nodes=$2 gres name type count files first=0
    for gres in ${3//,/ }; do
        IFS=: read -r name type count <<<"${gres/:no_consume/}"
        [[ $count || ! $type =~ ^[0-9]+[KMGT]?$ ]] || count=$type type=
        count=${count:-1}
        if [[ $name == gpu ]]; then
            mapfile -t files < <(seq -f "$dir/dev/gpu%g" "$first" $((first + count - 1)))
            printf '%s\n' "${files[@]}" | xargs -n 1 ln -sf /dev/null
            echo "NodeName=$nodes Name=gpu ${type:+Type=$type }File=$(IFS=, && echo "${files[*]}")"
            first=$((first + count))
        else
            echo "NodeName=$nodes Name=$name ${type:+Type=$type }Count=$count Flags=CountOnly"
        fi
    done >>"$dir/etc/gres.conf"
}

# add_shape DIR FILE: gives each node a port on loopback, and lists the nodes in DIR/nodes.
add_shape() {
    local dir=$1 line nodes names gres default_gres='' port=7000 lines=()
    while read -r line || [[ $line ]]; do
        line=${line%%#*}
        if [[ $line =~ ^NodeName=([^[:space:]]+) ]]; then
            nodes=${BASH_REMATCH[1]} gres=$default_gres
            [[ ! $line =~ [[:space:]]Gres=([^[:space:]]+) ]] || gres=${BASH_REMATCH[1]}
            if [[ $nodes == DEFAULT ]]; then
                default_gres=$gres
            else
                mapfile -t names < <(scontrol show hostnames "$nodes")
                ((${#names[@]})) || die "$2: cannot read NodeName=$nodes"
                printf '%s\n' "${names[@]}" >>"$dir/nodes"
                line+=" NodeAddr=127.0.0.1 Port=[$port-$((port + ${#names[@]} - 1))]"
                port=$((port + ${#names[@]}))
                write_gres "$dir" "$nodes" "$gres"
            fi
        fi
        lines+=("$line")
    done <"$2"
    printf '%s\n' "${lines[@]}" >>"$dir/etc/slurm.conf"
}

# add_rules DIR FILE: installs them as an administrator would, with the files that they may name.
add_rules() {
    local dir=$1 rules=$2 file lines
    [[ -f $dir/plugins/job_submit_jobcheck.so && -f $dir/bin/jobcheck-admin ]] ||
        die "the plugin or jobcheck-admin is not built; run scripts/build"
    for file in "$(dirname "$rules")"/*.yaml; do
        [[ ! -f $file ]] || install -m 644 "$file" "$dir/etc"
    done
    install -m 644 "$rules" "$dir/etc/jobcheck.yaml"
    lines=$(jobcheck-admin slurm-conf --rules "$dir/etc/jobcheck.yaml") ||
        die "jobcheck-admin slurm-conf failed on $rules"
    echo "$lines" >>"$dir/etc/slurm.conf"
}
