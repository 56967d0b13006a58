# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# What the sections of scripts/bench share: named controllers, each with a client, and the report.

# shellcheck source=scripts/lib/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

programs=$JOBCHECK_BUILD/tests/bench
work='' misses=0
declare -A folder_of=() client_of=() orders_to=() answers_from=()

# Users of the throw-away cluster: one who stays within max-active, and one who is at it.
export modest_user=61001 greedy_user=61002 active_limit=25

describe_machine() {
    printf '%s, %s cores\n' "$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo)" "$(nproc)"
}

# start_controller NAME [--slurmd] [CLUSTER_OPTION]...: without `defer`, Slurm walks the held jobs at each
# submission, which would hide a plugin's cost.
start_controller() {
    local name=$1 folder orders answers nodes=(--no-slurmd)
    shift
    [[ ${1:-} != --slurmd ]] || { nodes=() && shift; }
    folder=$("$top/scripts/cluster" start --owner $$ "${nodes[@]}" \
        --conf SchedulerParameters=defer --conf MaxJobCount=200000 --conf MinJobAge=2 \
        "$@")
    folder_of[$name]=$folder
    mkfifo "$work/$name".{orders,answers}
    "$top/scripts/cluster" exec "${folder_of[$name]}" -- "$programs/submit" \
        <"$work/$name.orders" >"$work/$name.answers" 2>"$work/$name.errors" &
    client_of[$name]=$!
    exec {orders}>"$work/$name.orders" {answers}<"$work/$name.answers"
    orders_to[$name]=$orders answers_from[$name]=$answers
}

stop_controllers() {
    local name orders answers
    for name in "${!folder_of[@]}"; do
        orders=${orders_to[$name]} answers=${answers_from[$name]}
        (echo >&"$orders") || true
        exec {orders}>&- {answers}<&-
        wait "${client_of[$name]}" || true
        "$top/scripts/cluster" stop "${folder_of[$name]}"
        rm "$work/$name".{orders,answers}
    done
    folder_of=()
}

# order NAME hold|time UID COUNT ACCEPTED: prints the median microseconds of those submissions.
order() {
    local accepted median
    echo "$2 $3 $4" >&"${orders_to[$1]}"
    read -r accepted median <&"${answers_from[$1]}" ||
        die "the client of '$1' ended: $(tail -n 3 "$work/$1.errors")"
    ((accepted == $5)) ||
        die "'$1' accepted $accepted of $4 jobs, not $5: $(tail -n 3 "$work/$1.errors")"
    echo "$median"
}

# inside NAME [--user USER] -- COMMAND...
inside() {
    "$top/scripts/cluster" exec "${folder_of[$1]}" "${@:2}"
}

# controller_memory NAME: in KiB.
controller_memory() {
    local pid
    pid=$("$top/scripts/cluster" controller "${folder_of[$1]}" pid)
    inside "$1" -- grep RssAnon "/proc/$pid/status" | tr -cd 0-9
}

# logged NAME TEXT: prints how many lines of that controller's log hold the text.
logged() {
    grep -cF "$2" "${folder_of[$1]}/log/slurmctld.log" || true
}

# large_cluster NODES: 20 kinds of node, each in a partition of its own and in the default one.
large_cluster() {
    local kind each=$(($1 / 20))
    printf '%s\n' 'version: 1' 'tracks_memory: true' 'allocation: core' 'nodes:'
    for kind in {0..19}; do
        echo "  k$kind-[1-$each]:"
        echo "    {cpus: $((32 + kind % 5 * 16)), sockets: 2, cores_per_socket: $((16 + kind % 5 * 8)),"
        ((kind % 4 < 3)) || echo "     gres: \"gpu:model$kind:4\","
        echo "     memory: $((128 << kind % 4))G, features: [generation$((kind / 4))]}"
    done
    echo 'partitions:'
    echo "  all: {nodes: \"k[0-19]-[1-$each]\", default: true, max_time: 3d}"
    for kind in {0..19}; do
        echo "  p$kind: {nodes: \"k$kind-[1-$each]\", max_time: 3d}"
    done
}

# median FILE, of one number a line
median() {
    sort -g "$1" | awk '{ n[NR] = $1 } END { print (n[int((NR + 1) / 2)] + n[int(NR / 2) + 1]) / 2 }'
}

# median_ratio FILE FILE: line by line, so that the two of a pair met the same noise.
median_ratio() {
    median <(paste "$1" "$2" | awk 'NF == 2 { print $1 / $2 }')
}

# report TEXT VALUE MOST UNIT: ends a line with the figure and its target, and counts a miss.
report() {
    local outcome=ok
    awk -v value="$2" -v most="$3" 'BEGIN { exit !(value != "" && value <= most) }' ||
        outcome=MISSED misses=$((misses + 1))
    printf '%s %8.3f%s  (at most %s%s)  %s\n' "$1" "$2" "$4" "$3" "$4" "$outcome"
}
