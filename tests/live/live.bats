#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck --live and --snapshot, as an ordinary user at a centre with no plugin and no rule file.
# shellcheck disable=SC2154,SC2016 # bats sets $stderr; the user's own shell expands the quoted commands

load helpers
load live

setup_file() {
    start_cluster --shape "$TOP/tests/clusters/university.conf" \
        --accounts "$TOP/tests/clusters/university.accounts"
}
teardown_file() { stop_cluster; }

setup() {
    home=$CLUSTER/home/user1
    rm -rf "$home/.cache"
}

TOO_MANY_GPUS=(-- -p accel --gres=gpu:4 --qos=dev --time=10 --wrap=true)
GOOD=(-- --time=20 --qos=dev --wrap=true)

set_dev_limit() {
    as root sacctmgr --immediate --quiet modify qos dev set MaxWall="$1"
}

# calls ARGUMENT...: the programs that jobcheck starts for user1, sorted, one a line.
calls() {
    as user1 env ASAN_OPTIONS=detect_leaks=0 strace --follow-forks --successful-only --quiet=all \
        --trace=execve --signal=none --output="$home/calls" jobcheck "$@" >/dev/null || true
    grep -oP 'execve\("[^"]*/\K[^"]+' "$home/calls" | grep -vx jobcheck | sort
}

@test "it refuses what the user's account, QOS or the nodes never let start, with offers" {
    run -1 as user1 jobcheck --live "${TOO_MANY_GPUS[@]}"
    assert_output --partial 'QOS dev allows 2 GPUs a job (MaxTRESPerJob); this asks for 4 GPUs'
    assert_output --partial 'Try --qos=normal, --qos=urgent or --gres=gpu:2.'
    run -1 as user2 jobcheck --live -- --cpus-per-task=9 --wrap=true
    assert_output --partial 'Account teaching allows 8 CPUs a job'
    run -1 as user1 jobcheck --live -- sbatch --cpus-per-task=17 --wrap=true
    assert_output --partial '[fits-cluster]'
    run -0 as user1 jobcheck --live "${GOOD[@]}"
    assert_output ''
}

@test "its facts are those of import" {
    assert_live_equals_import
}

@test "a snapshot gives the same verdicts, away from the cluster" {
    local options
    as user1 jobcheck --snapshot >"$home/snapshot.yaml"
    awk -F '\t' '$2 == "user1" { print $3 }' "$TOP/tests/data/centres/22.05/university.tsv" | head -n 40 |
        while read -r options; do
            count=$((count + 1))
            printf '#!/bin/sh\n#SBATCH %s\n' "$options" >"$home/sample-$count.sh"
        done
    run -1 as user1 jobcheck --live --format=json "$home"/sample-*.sh
    assert_equal "$(jq -c '[.files[].verdict] | unique' <<<"$output")" '["accept","reject"]'
    assert_equal "$(env --chdir="$home" PATH=/nowhere "$JOBCHECK_BUILD/jobcheck" --cluster=snapshot.yaml \
        --format=json "$home"/sample-*.sh)" "$output"
}

@test "it talks to nobody unless a flag, the variable or the rule file says so" {
    echo '{version: 1, live: true}' >"$home/live.yaml"
    assert_equal "$(calls "${TOO_MANY_GPUS[@]}")" ''
    run -0 as user1 jobcheck "${TOO_MANY_GPUS[@]}"
    run -1 as user1 env JOBCHECK_LIVE=1 jobcheck "${TOO_MANY_GPUS[@]}"
    run -1 as user1 jobcheck --rules=live.yaml "${TOO_MANY_GPUS[@]}"
    run -0 as user1 env JOBCHECK_LIVE=1 jobcheck --no-live "${TOO_MANY_GPUS[@]}"
    run -0 as user1 jobcheck --rules=live.yaml --no-live "${TOO_MANY_GPUS[@]}"
}

@test "the site's rules get the user's job count" {
    echo '{version: 1, checks: [{use: max-active, limit: 3}]}' >"$home/three.yaml"
    run -0 as user1 jobcheck --live --rules=three.yaml "${GOOD[@]}"
    as user1 sbatch --hold --array=1-3 --wrap=true
    run -1 as user1 jobcheck --refresh --rules=three.yaml "${GOOD[@]}"
    assert_output --partial '[max-active]'
    cancel_all_jobs
}

@test "the calls are the same for any number of scripts, and a warm cache needs none" {
    local one
    printf '#!/bin/sh\n#SBATCH --ntasks=900\n' | tee "$home"/many-{1..30}.sh >/dev/null
    one=$(calls --live "${GOOD[@]}")
    assert_equal "$(uniq <<<"$one" | xargs)" 'sacctmgr scontrol squeue'
    assert_equal "$(calls --live "${GOOD[@]}")" ''
    assert_equal "$(calls --live "$home"/many-*.sh)" "$one"
    assert_equal "$(calls --refresh "$home"/many-*.sh)" "$one"
    assert_equal "$(calls --why)" "$one"
    assert_equal "$(stat -c %a "$home"/.cache/jobcheck{,/*} | xargs)" '700 600'
}

@test "a refusal is confirmed on fresh facts, and an old cache is not used" {
    set_dev_limit 10
    run -1 as user1 jobcheck --live "${GOOD[@]}"
    set_dev_limit 30
    run -0 as user1 jobcheck --live "${GOOD[@]}"
    set_dev_limit 10
    run -0 as user1 jobcheck --live "${GOOD[@]}"
    touch -d '6 minutes ago' "$home"/.cache/jobcheck/*
    run as user1 jobcheck --live "${GOOD[@]}"
    set_dev_limit 30
    assert_failure 1
}

@test "the user's own settings for Slurm's commands change nothing" {
    as user1 sbatch --begin=now+1hour --wrap=true
    local settings=(SQUEUE_FORMAT=%j SQUEUE_FORMAT2=Name SQUEUE_STATES=R SQUEUE_USERS=user2
        SQUEUE_PARTITION=accel SQUEUE_ARRAY=1 SINFO_FORMAT=%N SLURM_TIME_FORMAT=relative SLURM_BITSTR_LEN=1)
    run -0 as user1 env "${settings[@]}" jobcheck --why --format=json
    assert_output --partial '"later"'
    assert_output "$(as user1 jobcheck --why --format=json)"
    assert_equal "$(as user1 env "${settings[@]}" jobcheck --snapshot)" "$(as user1 jobcheck --snapshot)"
    cancel_all_jobs
}

@test "a cache that is corrupt, cut short or a folder is passed over" {
    local file damage
    as user1 jobcheck --live "${GOOD[@]}"
    file=$(echo "$home"/.cache/jobcheck/*)
    for damage in 'sed -i s/max_wall:\ 30min/max_wall:\ 1min/' 'truncate -s 500' 'truncate -s 0' 'shred -n 1' \
        'bash -c "rm \$0 && mkdir \$0"'; do
        as user1 bash -c "$damage $file"
        run -0 as user1 jobcheck --live "${GOOD[@]}"
        assert_output ''
    done
}

@test "a home that is read-only, full or absent costs only the cache" {
    local options
    for options in ro size=4k,nr_inodes=3 size=4k; do
        as root mount -t tmpfs -o "mode=777,$options" tmpfs "$CLUSTER/home/user3"
        as user3 sh -c 'yes >filler' 2>/dev/null || true
        run -0 as user3 jobcheck --live "${GOOD[@]}"
        assert_output ''
        run -1 as user3 jobcheck --live "${TOO_MANY_GPUS[@]}"
        assert_equal "$(as user3 find . -type f -not -name filler)" ''
        as root umount "$CLUSTER/home/user3"
    done
    run -0 as user3 env -u HOME jobcheck --live "${GOOD[@]}"
}

@test "50 runs at once all get the answer, and leave one whole cache" {
    run -0 as user1 sh -c 'seq 50 | xargs -P 50 -I{} jobcheck --live --timeout=100 "$@"' - "${GOOD[@]}"
    assert_output ''
    assert_equal "$(find "$home/.cache" -type f | wc -l)" 1
    assert_equal "$(calls --live "${GOOD[@]}")" ''
}

@test "with no Slurm commands, --live says so, and a default only notes it" {
    local program
    program=$(as user1 sh -c 'command -v jobcheck')
    run -2 as user1 env PATH=/nowhere "$program" --live "${GOOD[@]}"
    assert_output --partial 'scontrol cannot be run from PATH'
    run -2 as user1 env PATH=/nowhere "$program" --why
    assert_output --partial 'scontrol cannot be run from PATH'
    run -0 as user1 env PATH=/nowhere JOBCHECK_LIVE=1 "$program" "${GOOD[@]}"
    assert_line --partial 'note: the job was not checked against the running cluster'
}

@test "a controller that hangs ends the wait, and a cached refusal does not stand" {
    as user1 jobcheck --live "${GOOD[@]}"
    controller pause
    run as user1 jobcheck --live --timeout=1 "${TOO_MANY_GPUS[@]}"
    local live="$status $output"
    run as user1 jobcheck --why --timeout=1
    controller resume
    assert_regex "$live" '^2 .*scontrol gave no answer within 1 second$'
    assert_failure 2
    assert_output --partial 'scontrol gave no answer within 1 second'
}

@test "with slurmdbd down, the accounts are said to be unchecked, and the nodes are still checked" {
    as root sacctmgr --immediate shutdown
    run -0 --separate-stderr as user1 jobcheck --live --timeout=5 --format=json "${TOO_MANY_GPUS[@]}"
    assert_regex "$stderr" 'not checked: .*sacctmgr'
    assert_equal "$(jq -c '.files[0].unchecked' <<<"$output")" '["fits-account"]'
    run -0 as user1 jobcheck --live -- --time=5-0 --qos=week --wrap=true
    run -1 as user1 jobcheck --live --timeout=5 -- --cpus-per-task=17 --wrap=true
}
