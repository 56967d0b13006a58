#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck --history on what a real sacct prints of jobs that really ran.

load helpers

COLUMNS_ADVISED=JobID,JobName,State,Elapsed,Timelimit,TotalCPU,NTasks,MaxRSS,AllocTRES

# submit NAME COMMAND DIRECTIVE...: writes NAME.sh, and prints its job's id.
submit() {
    {
        echo '#!/bin/bash'
        printf '#SBATCH %s\n' "${@:3}"
        echo "$2"
    } >"$CLUSTER/home/user1/$1.sh"
    as user1 sbatch --parsable "$1.sh"
}

# recorded N SACCT_OPTION...: sacct has N jobs, which have ended, as have all their steps.
recorded() {
    local rows
    rows=$(as user1 sacct -nP -S now-1hour -o JobID,State "${@:2}")
    [[ $(grep -cE '^[^.|]+\|' <<<"$rows") == "$1" && $rows != *RUNNING* && $rows != *PENDING* ]]
}

setup_file() {
    # shellcheck disable=SC2016 # for the job's shell
    local hold='dd if=/dev/zero bs=100M count=1 iflag=fullblock | (sleep "$0"; cat >/dev/null)' slow
    start_cluster --accounting --shape "$TOP/tests/clusters/plain.conf" \
        --conf JobAcctGatherParams=OverMemoryKill
    # A limit is a minute or more, but an administrator can bring the end forward.
    submit slow 'sleep 2' --time=10:00:00 --mem=4G
    slow=$(submit slow 'sleep 600' --time=10:00:00 --mem=4G)
    wait_until 60 job_is "$slow" RUNNING
    as root scontrol update JobId="$slow" EndTime=now+1

    submit ocean "srun bash -c '$hold' 4" --time=10:00:00 --cpus-per-task=4 --mem=4G
    submit greedy 'sleep 2' --time=10:00:00 --mem=4G
    submit greedy "bash -c '$hold' 60" --time=10:00:00 --mem=50M
    submit sweep 'srun sleep 2' --time=10:00:00 --array=1-2 --nodes=2 --mem-per-cpu=2G
    submit coupled 'sleep 2' --time=10:00:00 --mem=1G hetjob --ntasks=2 --mem=1G
    submit broken 'sleep 1; false' --time=10:00:00 --mem=4G
    wait_until 90 recorded 8 --name=ocean.sh,greedy.sh,sweep.sh,coupled.sh,broken.sh
}

teardown_file() {
    stop_cluster
}

# review NAME SACCT_OPTION...: "ID MESSAGE HINT" for each finding on NAME.sh.
review() {
    as user1 sacct -S now-1hour "${@:2}" >"$CLUSTER/home/user1/past.txt"
    as user1 jobcheck --history past.txt --format=json "$1.sh" 2>/dev/null |
        jq -r '.files[0].findings[] | [.id, .message, .hint] | join(" ")'
}

@test "the cluster's users have their accounts" {
    run -0 as root sacctmgr -nP show user user1,user2 format=user,defaultaccount
    assert_output $'user1|physics\nuser2|teaching'
    run -0 as user1 sacct -nPX --name=ocean.sh -S now-1hour -o account
    assert_output physics
}

@test "a job that held 100 MiB of its 4 GiB is told to ask for less, and sbatch takes that" {
    run -0 review ocean -P -o "$COLUMNS_ADVISED"
    assert_line --regexp '^past-run Run [0-9]+, COMPLETED: CPU [0-9]+% .*, memory 3% \(1[01][0-9] MiB of 4 GiB\), time 0% \(00:00:[0-9]+ of 10:00:00\)'
    assert_line --regexp '^spare-time .* Use --time=00:05:00\.$'
    assert_line --regexp '^spare-cpus .* Use --cpus-per-task=1\.$'
    assert_line --regexp '^spare-memory .* Use --mem=200M, but Slurm only samples'
    local options
    mapfile -t options < <(grep -oE -- '--[a-z-]+=[0-9:M]+' <<<"$output")
    run -0 as user1 sbatch --test-only "${options[@]}" ocean.sh
}

@test "every layout of sacct gives the same findings" {
    local expected layout
    expected=$(review ocean -P -o "$COLUMNS_ADVISED")
    assert [ -n "$expected" ]
    for layout in \
        "-p -o $COLUMNS_ADVISED" \
        "-P --delimiter=;; --noconvert -o $COLUMNS_ADVISED" \
        "-P -o ALL" \
        "-P -o MaxRSS,ReqMem,NCPUS,TimelimitRaw,ElapsedRaw,State,TotalCPU,NTasks,JobName,JobIDRaw" \
        "-o JobID,JobName,State,Elapsed,Timelimit,TotalCPU,NTasks,MaxRSS,AllocCPUS,ReqMem" \
        "-o State%6,Elapsed%5,MaxRSS%-20,JobName%30,Timelimit,TotalCPU,AllocTRES%60,JobID%4,NTasks"; do
        # shellcheck disable=SC2086 # several options
        assert_equal "$layout: $(review ocean $layout)" "$layout: $expected"
    done
}

@test "sacct's default columns, or no steps, give no proposal that they cannot support" {
    run -0 review ocean
    assert_line --partial 'thin-history The history has no whole figure for CPU use, memory or time.'
    refute_line --partial spare-
    run -0 review ocean -PX -o "$COLUMNS_ADVISED"
    assert_line --partial spare-time
    refute_line --partial spare-memory
}

@test "each task of an array is a run, and each part of a heterogeneous job has its own" {
    run -0 review sweep -o "$COLUMNS_ADVISED%60"
    assert_equal "$(grep -cE '^past-run Run [0-9]+_[12], COMPLETED' <<<"$output")" 2
    assert_line --regexp '^spare-memory .* Use --mem-per-cpu=100M'
    run -0 review coupled -P -o "$COLUMNS_ADVISED"
    assert_equal "$(grep -oE '^past-run Run [0-9]+\+[01]' <<<"$output" | cut -d+ -f2 | xargs)" '0 1'
}

@test "nothing is learnt from a run that failed" {
    run -0 review broken -P -o "$COLUMNS_ADVISED"
    assert_line --regexp '^past-run Run [0-9]+, FAILED'
    refute_line --partial spare-
}

@test "memory is not lowered for a job that Slurm killed for using too much" {
    run -0 review greedy -P -o "$COLUMNS_ADVISED"
    assert_line --regexp '^ran-out-of-memory Run [0-9]+ ran out of memory, and this job asks for no more'
    sed -i s/50M/4G/ "$CLUSTER/home/user1/greedy.sh"
    run -0 review greedy -P -o "$COLUMNS_ADVISED"
    assert_line --partial 'so memory is not lowered'
    assert_line --partial spare-time
    refute_line --partial spare-memory
}

# Last, because the controller looks at time limits only every 30 seconds.
@test "time is not lowered for a job that Slurm ended at its limit" {
    wait_until 90 recorded 2 --name=slow.sh
    run -0 review slow -o "$COLUMNS_ADVISED%60"
    assert_line --regexp '^ran-out-of-time Run [0-9]+ ran out of time'
    assert_line --partial spare-memory
    refute_line --partial spare-time
}

@test "replay judges what the manual's sacct command prints, and an array is one job" {
    local home=$CLUSTER/home/user1 command
    command=$(grep -m1 -o 'sacct -aXP.*SubmitLine' "$TOP/docs/replay.md")
    as user1 sbatch --wait --job-name=typed --wrap $'true | cat\ntrue'
    wait_until 90 recorded 1 --name=typed
    as root bash -c "$command" | tee "$home/past.txt"
    printf '%s\n' 'version: 1' 'checks:' '- use: time-required' \
        '- {id: cpus, require: job.cpus < 4}' '- {id: arrays, require: job.array_size != 2}' \
        "- {id: account, require: \"job.account != 'physics'\", mode: audit}" >"$home/new.yaml"
    run -0 as user1 jobcheck-admin replay --rules new.yaml --format=json past.txt
    run -0 jq -r '.totals.jobs, (.rules[] | "\(.id) \(.effect) \(.jobs)")' <<<"$output"
    assert_line --index 0 10
    assert_line 'time-required refused 1'
    assert_line 'time-required unchecked 9'
    assert_line 'arrays refused 1'
    assert_line 'cpus refused 1'
    assert_line 'account audited 10'
}
