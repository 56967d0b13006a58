#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The plugin's entry points and its lock under ThreadSanitizer, in a real controller. See racing.c.

load ../live/helpers
load ../live/plugin

rules() {
    cat <<END
version: 1
help: edit $1
network: 1Gbit
journal: ../log/jobcheck.jsonl
rewrites: [{use: fewest-nodes}]
checks:
  - {use: max-time, limit: 72h, except: {groups: students}}
  - {use: max-active, limit: 5000}
  - {use: max-running, limit: 5}
  - use: fits-cluster
END
}

setup_file() {
    rules 0 >"$BATS_FILE_TMPDIR/rules.yaml"
    start_cluster_with_plugin "$JOBCHECK_BUILD/threads/racing.so" --no-slurmd \
        --rules "$BATS_FILE_TMPDIR/rules.yaml"
}
teardown_file() { stop_cluster; }

@test "submissions and updates race with each other, with new rules and with new nodes" {
    local round job
    for round in 1 2 3; do
        rules "$round" | install_rules
        as root scontrol update NodeName=compute-0-0 AvailableFeatures="r$round" ActiveFeatures="r$round"
        until [[ $(submit user1 --time=5-0 2>&1) == *"edit $round"* ]]; do
            job=$(submit "user$round" --hold)
            update "user$round" "$job" TimeLimit=20
        done
    done
    assert grep -q libtsan "/proc/$(<"$CLUSTER/init.pid")/root/proc/$(controller pid)/maps"
    assert logged_more_than 60 'refused uid=61001 job=new [max-time]'
    assert controller_logged 'refused uid=61001 job='"$(as user1 squeue --me -ho %i | head -n 1) [max-time]"
    assert grep -q max-time "$CLUSTER/log/jobcheck.jsonl"
    run -1 grep -A 40 ThreadSanitizer "$CLUSTER/log/slurmctld.out"
}
