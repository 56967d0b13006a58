# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# jobcheck on one script and on 10,000, against `sbatch --test-only`.

command_rounds=15 command_cluster=''

# write_scripts COUNT: MPI, threaded and GPU jobs of many sizes. Every tenth asks for too long.
write_scripts() {
    awk -v count="$1" 'BEGIN {
        shapes[0] = "--ntasks=%d"
        shapes[1] = "--ntasks=1 --cpus-per-task=%d"
        shapes[2] = "--gres=gpu:1 --ntasks=%d"
        for (i = 1; i <= count; i++) {
            file = i ".sh"
            print "#!/bin/bash -l\n#SBATCH --job-name=run" i >file
            printf "#SBATCH --time=%d:00:00\n", (i % 10 ? 1 + i % 72 : 96) >file
            printf "#SBATCH " shapes[i % 3] "\n", 2 ^ (i % 4) >file
            print "#SBATCH --mem-per-cpu=2G\n#SBATCH --output=%x-%j.out\n" >file
            print "module load gcc openmpi\nexport OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}" >file
            print "cd \"$SLURM_SUBMIT_DIR\"\nsrun ./simulate --input case" i ".dat" >file
            close(file)
        }
    }'
}

# new_scripts COUNT: in a folder that holds nothing of an earlier section.
new_scripts() {
    rm -rf "$work/scripts"
    mkdir "$work/scripts"
    (cd "$work/scripts" && write_scripts "$1")
}

beside_controller() {
    "$top/scripts/cluster" exec "$command_cluster" -- env --chdir="$work/scripts" \
        JOBCHECK_RULES="$top/rules/pluton.yaml" "$@"
}

# time_command NAME HYPERFINE_ARGUMENT...: adds the median milliseconds to $work/NAME.
time_command() {
    beside_controller hyperfine --shell=none --style=none --export-json "$work/timing.json" \
        "${@:2}" 2>"$work/timing.errors" || die "cannot time $1: $(<"$work/timing.errors")"
    jq '.results[0].median * 1000' "$work/timing.json" >>"$work/$1"
}

bench_command() {
    local round row verdicts jobcheck=$JOBCHECK_BUILD/jobcheck names=({1..10000}.sh)
    new_scripts ${#names[@]}
    # --test-only fails unless nodes are up, so this controller has its slurmds.
    command_cluster=$("$top/scripts/cluster" start --owner $$)

    verdicts=$({ beside_controller "$jobcheck" --format=json "${names[@]}" || true; } |
        jq -c '[.files[].verdict] | group_by(.) | map(length)')
    [[ $verdicts == '[9000,1000]' ]] || die "jobcheck accepted and refused $verdicts"
    for ((round = 0; round < command_rounds; round++)); do
        time_command sbatch --warmup 3 --runs 20 'sbatch --test-only 3.sh'
        time_command one --warmup 3 --runs 20 "'$jobcheck' 3.sh"
        time_command many --ignore-failure --runs 1 "'$jobcheck' ${names[*]}"
    done
    beside_controller /usr/bin/time --quiet --format=%M --output="$work/peak" "$jobcheck" \
        "${names[@]}" >/dev/null || (($? == 1))
    "$top/scripts/cluster" stop "$command_cluster"

    printf '\n%-31s %8s %9s\n' 'The command' ms 'sbatches'
    printf '%-31s %8.2f\n' 'sbatch --test-only' "$(median "$work/sbatch")"
    printf -v row '%-31s %8.2f' 'jobcheck, one script' "$(median "$work/one")"
    report "$row" "$(median_ratio "$work/one" "$work/sbatch")" 0.2 ''
    printf -v row '%-31s %8.2f' 'jobcheck, 10,000 scripts' "$(median "$work/many")"
    report "$row" "$(median_ratio "$work/many" "$work/sbatch")" 100 ''
    printf -v row '%-40s' 'its peak memory'
    report "$row" "$(awk '{ print $1 / 1024 }' "$work/peak")" 20 ' MiB'
}
