#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck --history, on runs that would take a real cluster hours. tests/live has real ones.

load helpers

setup() {
    enter_sandbox
    export JOBCHECK_RULES=$PWD/rules.yaml
    echo 'version: 1' >rules.yaml
    echo 'JobID|JobName|State|Elapsed|Timelimit|TotalCPU|NTasks|MaxRSS|AllocTRES' >past.txt
    write_ocean --time=1-00:00:00 --cpus-per-task=8 --mem=16G
}

# Writes job.sh, named "ocean", with a directive for each argument.
write_ocean() {
    write_job --job-name=ocean "$@"
}

# past ID STATE ELAPSED CPU_TIME MAX_RSS: a run that had a day, 8 CPUs and 16 GiB.
past() {
    echo "$1|ocean|$2|$3|1-00:00:00|$4|||cpu=8,mem=16G,node=1"
    echo "$1.batch|batch|$2|$3||$4|1|$5|cpu=8,mem=16G,node=1"
} >>past.txt

# found PREFIX FIELDS: of each finding whose id starts so, on a line.
found() {
    jobcheck --history past.txt --format=json job.sh | jq -r --arg id "$1" \
        ".files[0].findings[] | select(.id | startswith(\$id)) | [$2] | join(\" \")"
}

proposals() {
    found spare- .hint | paste -sd ' '
}

@test "a run's efficiency is shown, and a tighter request on each directive's line" {
    past 7 COMPLETED 00:12:40 12:28.926 1500M
    run -0 jobcheck --strict --history past.txt job.sh
    assert_output - <<'END'
job.sh:3:9: note: No past run took longer than 00:12:40 [spare-time]
    3 | #SBATCH --time=1-00:00:00
      |         ^~~~~~~~~~~~~~~~~
      = Use --time=00:20:00.
job.sh:4:9: note: No past run kept more than 1.0 CPUs busy on average [spare-cpus]
    4 | #SBATCH --cpus-per-task=8
      |         ^~~~~~~~~~~~~~~~~
      = Use --cpus-per-task=1.
job.sh:5:9: note: No past run held more than 1.5 GiB [spare-memory]
    5 | #SBATCH --mem=16G
      |         ^~~~~~~~~
      = Use --mem=2G.
job.sh: note: Run 7, COMPLETED: CPU 12% (00:12:28 of 01:41:20), memory 9% (1.5 GiB of 16 GiB), time 1% (00:12:40 of 1-00:00:00) [past-run]
END
    assert_equal "$(found spare-time '.source, .level, .line')" 'advice note 3'
}

@test "--fix applies no proposal" {
    past 7 COMPLETED 00:12:40 12:28.926 1500M
    cp job.sh before.sh
    run -0 jobcheck --fix --history past.txt job.sh
    assert_output --partial '[spare-time]'
    cmp job.sh before.sh
}

@test "a job that follows the proposals gets no more" {
    past 7 COMPLETED 00:12:40 12:28.926 1500M
    write_ocean --time=20 --cpus-per-task=1 --mem=2G
    assert_equal "$(found '' .id)" past-run
}

@test "the largest run decides, even one too old to be shown" {
    past 1 COMPLETED 04:00:00 1-06:00:00 6G
    for id in {2..7}; do past "$id" COMPLETED 00:10:00 10:00.000 1G; done
    assert_equal "$(proposals)" 'Use --time=06:00:00. Use --mem=7680M.'
    assert_equal "$(found past-run '.message[4:5]' | xargs)" '3 4 5 6 7'
}

@test "time and CPUs are not lowered after a timeout" {
    past 6 TIMEOUT 1-00:00:10 00:01.000 1G
    past 7 COMPLETED 00:12:40 12:28.926 1500M
    assert_equal "$(proposals)" 'Use --mem=2G.'
    assert_equal "$(found ran-out '.level, .message')" \
        'warning Run 6 ran out of time, and this job asks for no more.'
    write_ocean --time=2-0
    assert_equal "$(found ran-out .level)" note
    assert_equal "$(found spare-time .hint)" ''
}

@test "memory is not lowered after a step ran out of it, not even by way of the CPUs" {
    past 6 COMPLETED 00:10:00 10:00.000 1G
    echo '6.0|simulate|OUT_OF_MEMORY|00:00:05||00:04.000|1|0|cpu=8' >>past.txt
    past 7 COMPLETED 00:12:40 12:28.926 1500M
    assert_equal "$(proposals)" 'Use --time=00:20:00. Use --cpus-per-task=1.'
    write_ocean --time=20 --cpus-per-task=8 --mem-per-cpu=2G
    assert_equal "$(proposals)" ''
    assert_equal "$(found ran-out '.level, .line, .message')" \
        'warning 5 Run 6 ran out of memory, and this job asks for no more.'
}

@test "fewer CPUs come with the memory and time that they need" {
    past 7 COMPLETED 01:00:00 02:00:00 12G
    write_ocean --time=1-0 --cpus-per-task=8 --mem-per-cpu=2G
    assert_equal "$(proposals)" \
        'Use --time=02:30:00. Use --cpus-per-task=3 with --mem-per-cpu=5G, as memory goes with the CPUs.'
}

@test "a node gets memory for all the tasks that may land on it" {
    cat >>past.txt <<'END'
7|ocean|COMPLETED|00:12:00|00:20:00|01:30:00|||cpu=8,mem=64G,node=2
7.0|simulate|COMPLETED|00:12:00||01:30:00|8|1G|cpu=8
END
    write_ocean --time=20 --ntasks=8 --mem=32G
    assert_equal "$(proposals)" 'Use --mem=10G.'
    write_ocean --time=20 --nodes=2 --ntasks-per-node=4 --mem=32G
    assert_equal "$(proposals)" 'Use --mem=5G.'
    write_ocean --time=20 --ntasks=8
    assert_equal "$(proposals)" 'Use --mem-per-cpu=1536M.'
}

@test "runs that ended early lower nothing, and may raise a proposal" {
    past 5 FAILED 00:00:03 00:01.000 10M
    past 6 'CANCELLED by 5' 02:00:00 02:00:00 4G
    assert_equal "$(proposals)" ''
    assert_equal "$(found thin .message)" \
        'No past run completed, so nothing shows how much the job needs.'
    past 7 COMPLETED 00:12:40 12:28.926 1500M
    assert_equal "$(proposals)" 'Use --time=03:00:00. Use --cpus-per-task=1. Use --mem=5G.'
}

@test "proposals pass the site's rules" {
    cat >>rules.yaml <<'END'
checks:
  - {id: long-enough, require: job.time >= 1h, message: Too short.}
  - {id: wide-enough, require: job.cpus_per_task >= 8, message: Too narrow.}
END
    past 7 COMPLETED 00:12:40 12:28.926 1500M
    assert_equal "$(proposals)" 'Use --time=01:00:00. Use --mem=2G.'
}

@test "the columns that LAD's users ask for are enough" {
    cat >past.txt <<'END'
       JobID    JobName      State   TotalCPU    Elapsed     MaxRSS  MaxVMSize AllocNodes
------------ ---------- ---------- ---------- ---------- ---------- ---------- ----------
           7      ocean  COMPLETED  12:28.926   00:12:40                                1
     7.batch      batch  COMPLETED  12:28.926   00:12:40     15644K    219576K          1
END
    assert_equal "$(found past-run .message)" \
        'Run 7, COMPLETED: CPU 00:12:28, memory 16 MiB, time 00:12:40.'
    assert_equal "$(proposals)" 'Use --time=00:20:00. Use --cpus-per-task=1. Use --mem=100M.'
}

@test "it says so when there is no past run" {
    assert_equal "$(found '' '.line, .message')" \
        "2 The history has no past run of a job named 'ocean'."
    echo '7|ocean2|COMPLETED|00:12:40|||||' >>past.txt
    assert_equal "$(found no-past-run .hint)" "It has 'ocean2': to use that, add -- --job-name=NAME."
}

@test "one history on standard input serves every script, and a script can disable a finding" {
    past 7 COMPLETED 00:12:40 12:28.926 1500M
    sed '$a # jobcheck disable=spare-time' job.sh >other.sh
    run -0 jobcheck --history - --format=gcc job.sh other.sh <past.txt
    assert_equal "$(grep -cF '[spare-memory]' <<<"$output")" 2
    assert_equal "$(grep -cF '[spare-time]' <<<"$output")" 1
    run -2 jobcheck --history - - <past.txt
    assert_output --partial 'standard input cannot be both the history and a script'
}

@test "a history that cannot be read is an error with its line" {
    past 7 COMPLETED soon 12:28.926 1500M
    run -2 jobcheck --history past.txt job.sh
    assert_output --regexp "^past.txt:2:1: error: Elapsed 'soon' is not a time .*: sacct -P "
    run -2 jobcheck --history none.txt job.sh
    assert_output --partial 'cannot be read: No such file or directory'
    head -c 300000 /dev/zero | tr '\0' x >long.txt
    run -2 jobcheck --history long.txt job.sh
    assert_output --partial 'the line is over the limit of 256 KiB'
}
