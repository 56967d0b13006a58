# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# Judging on 10,000 nodes against 1,000 of the same kinds.

# scaling LABEL [--refused] SBATCH_OPTION...
scaling() {
    local row nodes expected=()
    [[ $2 != --refused ]] || expected=("$2")
    rm -f "$work"/*.times
    for _ in {1..5}; do
        for nodes in 1000 10000; do
            "$programs/judge" "${expected[@]}" "$work/$nodes.yaml" --time=60 \
                "${@:2+${#expected[@]}}" >>"$work/$nodes.times"
        done
    done
    printf -v row '%-31s %8.2f %8.2f' "$1" "$(median "$work/1000.times")" \
        "$(median "$work/10000.times")"
    report "$row" "$(median_ratio "$work/10000.times" "$work/1000.times")" 2 x
}

bench_scale() {
    local nodes
    for nodes in 1000 10000; do
        large_cluster "$nodes" >"$work/$nodes.cluster.yaml"
        sed "s|^cluster: .*|cluster: $nodes.cluster.yaml|" "$top/rules/gigabit.yaml" \
            >"$work/$nodes.yaml"
    done
    printf '\n%-31s %8s %8s %9s\n' 'Microseconds, by nodes' 1,000 10,000 ratio
    scaling 'Accepted: 4 tasks' --ntasks=4
    scaling 'Accepted: 20,000 tasks' --ntasks=20000
    scaling 'Accepted: node lists' --nodelist='k3-[1-8]' --exclude='k4-[1-40]'
    scaling 'Refused: too many GPUs' --refused --gres=gpu:model3:5
    scaling 'Refused: too many tasks' --refused --ntasks=900000
    scaling 'Refused: a misspelt node' --refused --nodelist=k3_12
}
