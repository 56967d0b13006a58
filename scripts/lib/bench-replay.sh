# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# jobcheck-admin replay on a million rows of sacct, against `wc -w`.

replay_rounds=3

# write_history ROWS: jobs of 500 users, in the manual's columns. About a tenth of the rows are the
# tasks of arrays. Some jobs ask for too long, and some for more than Pluton has.
write_history() {
    awk -v rows="$1" 'function pick(n) { return int(rand() * n) }
    BEGIN {
        srand(1)
        OFS = "\t"
        print "JobID", "User", "Account", "QOS", "Partition", "Reservation", "Timelimit",
            "ReqTRES", "JobName", "Constraints", "SubmitLine"
        for (id = 1000000; rows > 0; id++) {
            user = pick(500); hours = 1 + pick(76); cpus = 2 ^ pick(7); kind = pick(10)
            gpus = pick(8) ? 0 : 1 + pick(3)
            partition = "compute" (pick(4) ? 0 : 1 + pick(2))
            name = "case" pick(100000) ".sh"
            time = sprintf("%s%02d:00:00", hours >= 24 ? int(hours / 24) "-" : "", hours % 24)
            memory = 500 * (1 + pick(7))
            tres = sprintf("billing=%d,cpu=%d,%smem=%dM,node=%d", cpus, cpus,
                gpus ? "gres/gpu=" gpus "," : "", cpus * memory, (cpus + 15) / 16)
            line = "sbatch " name
            if (kind < 3)
                line = "sbatch -p " partition " --time=" time " " name " input.dat"
            if (kind == 3)
                line = "srun -p " partition " -t " time " -n " cpus " --mem-per-cpu=" memory \
                    (gpus ? " --gpus=" gpus : "") " ./simulate"
            tasks = kind == 4 && !pick(20) ? 2 + pick(40) : 0
            task = 0
            do
                print id (tasks ? "_" task : ""), "user" user, "project" user % 40, "normal",
                    partition, "", time, tres, name, kind == 5 ? "BeeOND" : "", line
            while (--rows > 0 && ++task < tasks)
        }
    }'
}

# measure NAME COMMAND...: adds its CPU seconds to $work/NAME, and leaves its peak KiB in NAME.peak.
measure() {
    local user system peak
    /usr/bin/time --format='%U %S %M' --output="$work/usage" "${@:2}" >"$work/$1.output"
    read -r user system peak <"$work/usage"
    awk -v user="$user" -v kernel="$system" 'BEGIN { print user + kernel }' >>"$work/$1"
    echo "$peak" >"$work/$1.peak"
}

bench_replay() {
    local round row
    local replay=("$JOBCHECK_BUILD/jobcheck-admin" replay --rules "$top/rules/pluton.yaml")
    write_history 1000000 >"$work/million.txt"
    head -n 100001 "$work/million.txt" >"$work/tenth.txt"
    measure tenth "${replay[@]}" "$work/tenth.txt"
    for ((round = 0; round < replay_rounds; round++)); do
        measure words wc -w "$work/million.txt"
        measure replay "${replay[@]}" "$work/million.txt"
    done
    grep -q '^max-time: refused' "$work/replay.output" || die 'replay refused no job'

    printf '\n%s\n' "$(head -n 1 "$work/replay.output")"
    printf '%-31s %8s %9s\n' 'A million rows' 'CPU s' 'wc -w'
    printf '%-31s %8.2f\n' 'wc -w' "$(median "$work/words")"
    printf -v row '%-31s %8.2f' 'jobcheck-admin replay' "$(median "$work/replay")"
    report "$row" "$(median_ratio "$work/replay" "$work/words")" 10 ''
    printf -v row '%-40s' "peak KiB, $(<"$work/replay.peak") against $(<"$work/tenth.peak") at 100,000"
    report "$row" "$(median_ratio "$work/replay.peak" "$work/tenth.peak")" 1.1 ''
}
