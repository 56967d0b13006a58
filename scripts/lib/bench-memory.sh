# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # scripts/lib/bench.sh sets the variables
# The controller's memory over 100,000 refusals and 1,000 reloads.

# In KiB. The smallest block that malloc gives, lost on each refusal, would come to 3,125.
allowed_growth=512

# await_reload LOG_FD
await_reload() {
    local deadline=$((SECONDS + 30))
    until grep -q 'jobcheck: loaded' <&"$1"; do
        ((SECONDS < deadline)) || die "the plugin did not load its rules again"
    done
}

# churn RELOADS: with 100 refusals after each.
churn() {
    local i log dir=${folder_of[ours]}
    exec {log}<"$dir/log/slurmctld.log"
    cat <&"$log" >/dev/null
    for ((i = 0; i < $1; i++)); do
        as_root touch "$dir/etc/jobcheck.yaml"
        order ours time "$greedy_user" 100 0 >/dev/null
        await_reload "$log"
    done
    exec {log}<&-
}

bench_memory() {
    local before after row
    ln -sf ../../jobcheck-admin "$programs"
    start_controller ours --build "$programs" --rules "$top/rules/pluton.yaml"
    order ours hold "$greedy_user" "$active_limit" "$active_limit" >/dev/null
    churn 100
    before=$(controller_memory ours)
    churn 1000
    after=$(controller_memory ours)
    (($(logged ours '[max-active]') == 110000 && $(logged ours 'jobcheck: loaded') > 1100)) ||
        die "the log does not show every refusal and reload"
    printf '\n%-31s %8s %8s %9s\n' "The controller's memory, in KiB" before after growth
    printf -v row '%-31s %8d %8d' '100,000 refusals, 1,000 reloads' "$before" "$after"
    report "$row" $((after - before)) "$allowed_growth" ''
}
