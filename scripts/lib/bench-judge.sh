# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# Judging alone, as a share of a submission to an idle controller of Pluton's shape with no plugin.

# site_check N: one of ten sorts. Half of them have no `when` that spares their `require`.
site_check() {
    local when='' require
    case $(($1 % 10)) in
    0) when="job.partition == \"p$(($1 / 10 % 20))\"" require="job.time <= $((24 + $1))h" ;;
    1) when="job.account == \"project$1\"" require="job.cpus <= $((64 + $1))" ;;
    2) when="\"lab$1\" in user.groups" require="job.nodes <= 8 and job.time <= 48h" ;;
    3) when="user.name in [\"guest$1\", \"course$1\", \"visitor$1\"]" require='job.gpus == 0' ;;
    4) when="job.gpus > $(($1 % 8))" require="job.cpus <= $((8 + $1)) * job.gpus" ;;
    5) require="job.cpus * job.time <= $((10000 + $1))h" ;;
    6) require="job.qos != \"qos$1\" or \"staff\" in user.groups" ;;
    7) when='not job.exclusive' require="job.tasks <= $((512 + $1))" ;;
    8) require="job.array_size <= $((1000 + $1)) and job.nodes <= partition.nodes" ;;
    9) when='given.time' require="job.time >= 2min or job.name == \"test$1\"" ;;
    esac
    printf '  - id: site-%s\n    require: |-\n      %s\n' "$1" "$require"
    [[ ! $when ]] || printf '    when: |-\n      %s\n' "$when"
}

# large_rules CLUSTER_FILE: Pluton's 7 rules, and 493 of a site's own.
large_rules() {
    local i
    # Without its advice, so that the file ends with its checks.
    sed -e "s|^cluster: .*|cluster: $1|" -e '/^advice:/,$d' "$top/rules/pluton.yaml"
    for i in {1..493}; do
        site_check "$i"
    done
}

# judging_share LABEL RULES MOST_PERCENT
judging_share() {
    local row
    rm -f "$work"/*.times
    for _ in {1..15}; do
        order none time "$modest_user" 50 50 >>"$work/none.times"
        "$programs/judge" "$2" --time=60 --ntasks=4 >>"$work/judge.times"
    done
    printf -v row '%-31s %8.0f %8.2f' "$1" "$(median "$work/none.times")" \
        "$(median "$work/judge.times")"
    report "$row" "$(median_ratio "$work/judge.times" "$work/none.times" |
        awk '{ print 100 * $1 }')" "$3" %
}

bench_judge() {
    start_controller none
    large_cluster 10000 >"$work/large.cluster.yaml"
    large_rules large.cluster.yaml >"$work/large.yaml"
    printf '\n%-31s %8s %8s %9s\n' 'Judging alone, in microseconds' submit judge share
    judging_share Pluton "$top/rules/pluton.yaml" 0.5
    judging_share '10,000 nodes and 500 rules' "$work/large.yaml" 5
}
