# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# A submission, the controller's memory and jobcheck, with 10,000 associations and 100 QOS.

# shellcheck source=scripts/lib/bench-command.sh
source "$top/scripts/lib/bench-command.sh"

# Each of ten faculties has ten projects, with ten QOS, and 1,000 members in the first of them. user1 is
# in all 100 projects. Every level has limits. slurmdbd adds users quickly only to one account at a time.
write_accounts() {
    local i
    echo "sacctmgr add qos $(seq -s , -f q%g 1 99)"
    echo "sacctmgr add account $(seq -s , -f faculty%g 0 9) GrpTRES=cpu=100000"
    for i in {0..9}; do
        echo "sacctmgr add account $(seq -s , -f "project$i%g" 0 9) parent=faculty$i" \
            "GrpTRESMins=cpu=100000000 MaxWall=7-0 DefaultQOS=normal" \
            "QOS=normal,$(seq -s , -f q%g $((10 * i + 1)) $((10 * i + 9)))"
    done
    echo "sacctmgr add user user1 defaultaccount=project00 account=$(seq -s , -f project%02g 0 99)"
    for i in {0..9}; do
        echo "sacctmgr add user $(seq -s , -f "member$i%03g" 0 999) account=project${i}0 MaxTRESPerJob=cpu=512"
    done
    echo "sacctmgr modify qos normal,$(seq -s , -f q%g 1 99) set MaxWall=3-0" \
        "MaxTRESPerUser=cpu=256,mem=2T,node=16 MaxTRESMinsPerJob=cpu=1000000"
}

# A walk over 10,000 records takes a controller more or less time by how they fell in its memory, so
# both are restarted several times.
time_submissions() {
    local round pair=(none ours) row name
    rm -f "$work"/*.times
    for ((round = 0; round < 800; round++)); do
        if ((round % 100 == 0)); then
            for name in none ours; do
                "$top/scripts/cluster" controller "${folder_of[$name]}" restart
            done
        fi
        for name in "${pair[round % 2]}" "${pair[1 - round % 2]}"; do
            order "$name" time "$modest_user" 5 5 >>"$work/$name.times"
        done
    done
    printf -v row '%-31s %8.0f %8.0f' 'a submission, microseconds' \
        "$(median "$work/none.times")" "$(median "$work/ours.times")"
    report "$row" "$(median_ratio "$work/ours.times" "$work/none.times")" 1.05 x
}

# A refusal reads all of the user's associations, which is the most that the plugin ever copies.
compare_memory() {
    local none ours row
    for _ in {1..50}; do
        ! inside ours --user user1 -- sbatch --time=4-0 --wrap=true 2>/dev/null || die "a job was not refused"
    done
    none=$(controller_memory none) ours=$(controller_memory ours)
    printf -v row '%-31s %8d %8d' "the controller's memory, KiB" "$none" "$ours"
    report "$row" "$(awk "BEGIN { print ($ours - $none) / 1024 }")" 10 ' MiB'
}

time_one_script() {
    local round row
    rm -rf "$work"/{scripts,sbatch,one}
    new_scripts 3
    cp "$top/rules/centre.yaml" "$work/scripts"
    command_cluster=${folder_of[none]}
    beside_controller jobcheck-admin import --accounts --output centre.cluster.yaml
    (($(grep -c '{user: ' "$work/scripts/centre.cluster.yaml") > 10000)) || die "the import lacks associations"
    "$JOBCHECK_BUILD/jobcheck-admin" validate "$work/scripts/centre.yaml" >/dev/null
    for ((round = 0; round < command_rounds; round++)); do
        time_command sbatch --warmup 3 --runs 10 'sbatch --test-only 3.sh'
        time_command one --warmup 3 --runs 10 'jobcheck --rules=centre.yaml --user=user1 3.sh'
    done
    printf -v row '%-31s %8.2f %8.2f' 'sbatch --test-only, jobcheck, ms' "$(median "$work/sbatch")" "$(median "$work/one")"
    report "$row" "$(median_ratio "$work/one" "$work/sbatch")" 1 x
}

bench_accounts() {
    local options=(--slurmd --accounts "$work/accounts" --conf 'AccountingStorageEnforce=safe,qos')
    write_accounts >"$work/accounts"
    start_controller none "${options[@]}"
    start_controller ours "${options[@]}" --rules "$top/rules/centre.yaml"
    printf '\n%-31s %8s %8s\n' '10,000 associations, 100 QOS' none ours
    time_submissions
    compare_memory
    time_one_script
}
