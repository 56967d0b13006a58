# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# jobcheck --live and --why, against Slurm's own commands.

# shellcheck source=scripts/lib/bench-command.sh
source "$top/scripts/lib/bench-command.sh"

# compare_commands LABEL MOST RUNS THEIRS OURS: the two take turns.
compare_commands() {
    local row
    rm -f "$work"/{theirs,ours}
    for _ in {1..7}; do
        time_command theirs --ignore-failure --warmup 1 --runs "$3" "$4"
        time_command ours --ignore-failure --warmup 1 --runs "$3" "env -u JOBCHECK_RULES XDG_CACHE_HOME=$work $5"
    done
    printf -v row '%-31s %8.1f %8.1f' "$1" "$(median "$work/theirs")" "$(median "$work/ours")"
    report "$row" "$(median_ratio "$work/ours" "$work/theirs")" "$2" x
}

# Writes alone.sh, which starts the commands of --live side by side and drops what they print.
record_commands() {
    local name
    mkdir -p "$work/recorders"
    for name in scontrol sacctmgr squeue; do
        install /dev/stdin "$work/recorders/$name" <<END
#!/bin/bash
echo "$SLURM_PREFIX/bin/$name \${*@Q} >/dev/null 2>&1 &" >>alone.sh
exec "$SLURM_PREFIX/bin/$name" "\$@"
END
    done
    beside_controller env PATH="$work/recorders" "$JOBCHECK_BUILD/jobcheck" --snapshot >/dev/null
    echo wait >>"$work/scripts/alone.sh"
}

# 20 kinds of node, each in a partition of its own and in the default one.
write_large_shape() {
    local kind
    printf '%s\n' SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory DefMemPerCPU=1000 \
        SlurmdTimeout=0 'PartitionName=all Nodes=ALL Default=YES'
    for kind in {0..19}; do
        echo "NodeName=k$kind-[1-500] CPUs=$((32 + kind % 5 * 16)) RealMemory=$((128000 << kind % 4))"
        echo "PartitionName=p$kind Nodes=k$kind-[1-500]"
    done
}

# Each of 500 users has 100 jobs of a time and size of their own. A tenth of them never start.
fill_queue() {
    local user
    for user in {1..500}; do
        order queue hold $((100000 + user)) 100 100 >/dev/null
    done
    inside queue -- squeue --noheader --format=%F | sort -un |
        awk '{ print "update JobId=" $1, "TimeLimit=" NR, "MinMemoryNode=" NR }' |
        inside queue -- scontrol >/dev/null
    inside queue -- scontrol update PartitionName=compute0 MaxTime=450
}

bench_live() {
    local found
    new_scripts 3
    printf '\n%-31s %8s %8s\n' 'Milliseconds' "Slurm's" ours

    start_controller centre --slurmd --shape "$top/tests/clusters/university.conf" \
        --accounts "$top/tests/clusters/university.accounts"
    command_cluster=${folder_of[centre]}
    beside_controller sbatch --test-only 3.sh 2>/dev/null
    beside_controller env -u JOBCHECK_RULES XDG_CACHE_HOME="$work" jobcheck --live 3.sh
    compare_commands '--live, warm cache' 1 10 'sbatch --test-only 3.sh' 'jobcheck --live 3.sh'
    stop_controllers

    write_large_shape >"$work/large.conf"
    start_controller large --shape "$work/large.conf" --accounting
    command_cluster=${folder_of[large]}
    record_commands
    beside_controller env -u JOBCHECK_RULES XDG_CACHE_HOME="$work" jobcheck --refresh 3.sh
    compare_commands '--live, cold, 10,000 nodes' 1.5 2 'sh alone.sh' 'jobcheck --refresh 3.sh'
    stop_controllers

    start_controller queue
    command_cluster=${folder_of[queue]}
    fill_queue
    found=$({ beside_controller jobcheck --why --all --format=json || true; } | jq '[.jobs[].tasks] | add')
    ((found == 5000)) || die "--why found $found jobs that never start, not 5000"
    compare_commands '--why --all, 50,000 jobs' 2 1 squeue 'jobcheck --why --all'
}
