# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# A submission with no plugin, with ours and with the Lua baseline, as the queue grows.

rounds=300 batch=5 lua_rounds=5 lua_batch=2
fillers=500 first_filler=70000

# install_policy NAME FILE: both plugins notice the new file by themselves, Lua's by its time.
install_policy() {
    local etc=${folder_of[$1]}/etc loads
    if [[ $1 == lua ]]; then
        as_root install -m 644 "$2" "$etc/job_submit.lua"
        as_root touch -d "@$((EPOCHSECONDS + ++lua_edits))" "$etc/job_submit.lua"
    else
        loads=$(logged ours 'jobcheck: loaded')
        as_root install -m 644 "$2" "$etc/jobcheck.yaml"
        wait_until 30 has_reloaded "$loads" || die "the plugin did not load $2"
    fi
}

has_reloaded() {
    (($(logged ours 'jobcheck: loaded') > $1))
}

# The Lua plugin ends a controller that starts without its script.
start_lua_controller() {
    local dir
    start_controller lua
    dir=${folder_of[lua]} lua_edits=0
    install_policy lua "$top/tests/bench/baseline_job_submit.lua"
    echo JobSubmitPlugins=lua | as_root tee -a "$dir/etc/slurm.conf" >/dev/null
    "$top/scripts/cluster" controller "$dir" restart
}

# job_records NAME: those of the users who fill the queue.
job_records() {
    "$top/scripts/cluster" exec "${folder_of[$1]}" -- squeue --noheader --format='%A %U' |
        awk -v first="$first_filler" '$2 >= first && !seen[$1]++' | wc -l
}

# fill_one NAME JOBS
fill_one() {
    local uid each
    each=$((($2 - $(job_records "$1")) / fillers))
    for ((uid = first_filler; uid < first_filler + fillers; uid++)); do
        order "$1" hold "$uid" "$each" "$each"
    done >/dev/null
    (($(job_records "$1") == $2)) || die "the queue of '$1' does not hold $2 job records"
}

# fill JOBS: brings each queue to that size, with the limit on active jobs lifted meanwhile.
fill() {
    local name pid pids=()
    sed "s/limit: $active_limit\$/limit: 1000/" "$top/rules/pluton.yaml" >"$work/lifted.yaml"
    printf 'function slurm_job_%s() return slurm.SUCCESS end\n' submit modify >"$work/lifted.lua"
    install_policy ours "$work/lifted.yaml"
    install_policy lua "$work/lifted.lua"
    for name in none ours lua; do
        fill_one "$name" "$1" &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do
        wait "$pid"
    done
    install_policy ours "$top/rules/pluton.yaml"
    install_policy lua "$top/tests/bench/baseline_job_submit.lua"
}

# sample NAME UID COUNT: only a plugin refuses the user at the limit.
sample() {
    local accepted=$3
    [[ $1 == none || $2 != "$greedy_user" ]] || accepted=0
    order "$1" time "$2" "$3" "$accepted" >>"$work/$1.times"
}

# compare QUEUED LABEL UID: also adds a row for the plot to $work/UID.medians.
compare() {
    local round pair=(none ours) name medians=() row
    rm -f "$work"/*.times
    for ((round = 0; round < rounds; round++)); do
        sample "${pair[round % 2]}" "$3" "$batch"
        sample "${pair[1 - round % 2]}" "$3" "$batch"
        ((round % (rounds / lua_rounds))) || sample lua "$3" "$lua_batch"
    done
    for name in none lua ours; do
        medians+=("$(median "$work/$name.times")")
    done
    echo "$1 ${medians[*]}" >>"$work/$3.medians"
    printf -v row '%8d  %-12s %8.0f %8.0f %8.0f' "$1" "$2" "${medians[@]}"
    report "$row" "$(median_ratio "$work/ours.times" "$work/none.times")" 1.05 x
}

bench_submit() {
    local name size plot=$JOBCHECK_BUILD/benchmark.svg
    start_controller none
    start_controller ours --rules "$top/rules/pluton.yaml"
    start_lua_controller
    for name in none ours lua; do
        order "$name" hold "$greedy_user" "$active_limit" "$active_limit" >/dev/null
    done
    printf '\nOne submission, in microseconds\n%8s  %-12s %8s %8s %8s %9s\n' \
        queued job none Lua ours ours/none
    for size in 0 2000 10000 25000 50000; do
        ((size == 0)) || fill "$size"
        compare "$size" accepted "$modest_user"
        ((size % 10000)) || compare "$size" 'at the limit' "$greedy_user"
    done
    gnuplot -c "$top/scripts/lib/bench-submit.gnuplot" "$work/$modest_user.medians" >"$plot"
    echo "The plot is in $plot"
}
