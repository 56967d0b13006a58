# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# A submission with the journal on against no plugin, and the memory of report and replay.

journal_rounds=600 journal_batch=5

# journal_cost LABEL UID ACCEPTED
journal_cost() {
    local round row
    rm -f "$work"/*.times
    for ((round = 0; round < journal_rounds; round++)); do
        ((round % 2)) || order none time "$2" "$journal_batch" "$journal_batch" >>"$work/none.times"
        order ours time "$2" "$journal_batch" "$3" >>"$work/ours.times"
        ((round % 2 == 0)) || order none time "$2" "$journal_batch" "$journal_batch" >>"$work/none.times"
    done
    printf -v row '%-22s %8.0f %8.0f' "$1" "$(median "$work/none.times")" "$(median "$work/ours.times")"
    report "$row" "$(median_ratio "$work/ours.times" "$work/none.times")" 1.05 x
}

# peak_of VERB LINES: in KiB, reading that many lines from a pipe.
peak_of() {
    awk -v most="$2" '{ line[NR] = $0 } END { for (i = 0; i < most; i++) print line[i % NR + 1] }' \
        "$work/journal" | /usr/bin/time --format=%M --output="$work/peak" \
        "$JOBCHECK_BUILD/jobcheck-admin" "$1" --rules "$top/rules/pluton.yaml" - >"$work/output"
    grep -q "^$2 jobs" "$work/output" || die "$1 did not read $2 jobs"
    cat "$work/peak"
}

bench_journal() {
    local name verb few many row
    cp "$top"/rules/pluton{,.cluster}.yaml "$work"
    echo 'journal: ../log/jobcheck.jsonl' >>"$work/pluton.yaml"
    start_controller none
    start_controller ours --rules "$work/pluton.yaml"
    for name in none ours; do
        order "$name" hold "$greedy_user" "$active_limit" "$active_limit" >/dev/null
    done
    printf '\nWith the journal on, in microseconds\n%-22s %8s %8s %9s\n' job none ours ours/none
    journal_cost accepted "$modest_user" "$journal_batch"
    journal_cost 'at the limit' "$greedy_user" 0
    (($(logged ours dropped=) == 0)) || die 'the plugin dropped lines'

    inside ours -- head -n $((3 * journal_rounds * journal_batch / 2)) \
        "${folder_of[ours]}/log/jobcheck.jsonl" >"$work/journal"
    printf '\nPeak KiB\n%-22s %8s %8s\n' lines 100,000 1,000,000
    for verb in report replay; do
        few=$(peak_of "$verb" 100000) many=$(peak_of "$verb" 1000000)
        printf -v row '%-22s %8d %8d' "$verb" "$few" "$many"
        report "$row" "$(median_ratio <(echo "$many") <(echo "$few"))" 1.1 x
    done
}
