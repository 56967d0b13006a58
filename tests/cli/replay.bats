#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck-admin replay, on files alone.
# shellcheck disable=SC2154 # helpers.bash sets $top, bats sets $stderr

load helpers

setup() {
    enter_sandbox
    cat >past.txt <<'END'
JobID|User|Partition|Timelimit|ReqTRES|SubmitLine
1|user1|compute0|4-00:00:00|cpu=4,mem=8G,node=1|sbatch long.sh
1.batch|||||
1.0|||||srun -t 9999 ./a.out
2|user2|compute0|01:00:00|cpu=32,gres/gpu=2,mem=8G,node=2|sbatch -t 60 gpu.sh
3_1|user2|compute0|5-00:00:00|cpu=1,mem=1G,node=1|sbatch sweep.sh
3_2|user2|compute0|5-00:00:00|cpu=1,mem=1G,node=1|sbatch sweep.sh
3_[3-30%2]|user2|compute0|5-00:00:00|cpu=1,mem=1G,node=1|sbatch sweep.sh
4|user1|compute0|3-00:00:00|cpu=1,mem=3850M,node=1|srun --pty bash
3_2|user2|compute0|5-00:00:00|cpu=1,mem=1G,node=1|sbatch sweep.sh
END
}

# rules FILE LINE...
rules() {
    printf '%s\n' 'version: 1' "cluster: $top/rules/pluton.cluster.yaml" "${@:2}" >"$1"
}

# effects ARGUMENT...: "ID EFFECT JOBS" for each rule, with "not" where it no longer has the effect.
effects() {
    jobcheck-admin replay --format=json "$@" |
        jq -r '.rules[] | "\(.id) \(if .no_longer then "not " else "" end)\(.effect) \(.jobs)"'
}

@test "the report counts by rule and by user, with an example; steps and tasks are not jobs" {
    run -0 --separate-stderr jobcheck-admin replay --rules "$top/rules/pluton.yaml" - <past.txt
    assert_line --index 0 '4 jobs of 2 users: 3 refused, as far as history can tell.'
    assert_line 'max-time: refused 2 jobs of 2 users'
    assert_line '  Job 1 of user1: 96 hours is over the limit of 72 hours.'
    assert_line --partial '  = Ask for --time=3-00:00:00 or less'
    assert_line --partial '  Job 3 of user2: An array of 30 tasks is over the limit of 25'
    assert_line --regexp '^user1 +2 +2 +0 +0 +0  max-time, time-required$'
    assert_line '  max-running: 4 jobs'
    assert_equal "$stderr" ''
}

@test "warnings, audits and rewrites are told apart, and a quiet rewrite shows its edit" {
    rules new.yaml 'rewrites: [{id: trim, cap: {time: 4d}, quiet: true}]' 'checks:' \
        '- {id: small, require: job.cpus <= 16, mode: warn}' \
        '- {id: no-gpus, require: job.gpus == 0, mode: audit}'
    run -0 effects --rules new.yaml past.txt
    assert_output $'small warned 1\nno-gpus audited 1\ntrim rewritten 1'
    run -0 jobcheck-admin replay --rules new.yaml past.txt
    assert_line '  Job 3 of user2: Sets time=4-00:00:00.'
}

@test "a rule that lacks a column or a fact is unchecked, and neither passes nor refuses" {
    rules new.yaml 'checks:' "- {id: a, require: \"job.account == 'x'\"}" \
        "- {id: b, when: \"job.comment == 'x'\", require: job.cpus > 99}" \
        "- {id: c, require: \"'staff' in user.groups\"}" \
        '- {id: d, require: job.cpus_per_task > 1}'
    cut -d'|' -f1-5 past.txt >bare.txt
    run -0 effects --rules new.yaml bare.txt
    assert_output $'a unchecked 4\nb unchecked 4\nc unchecked 4\nd unchecked 4'
    cut -d'|' -f1,2 past.txt >bare.txt
    run -0 effects --rules "$top/rules/pluton.yaml" bare.txt
    assert_line 'max-time unchecked 4'
    assert_line 'fits-cluster unchecked 4'
}

@test "what a rule reads decides whether it is checked, and not how it is spelt" {
    rules new.yaml 'tables: {t: [{fits: true}]}' 'checks:' \
        "- {id: a, require: \"(job).account == 'x'\"}" \
        "- {id: b, require: \"all(j.account == 'x' for j in [job])\"}" \
        "- {id: c, require: \"'job.account' == ''\", message: '{job.account}'}" \
        '- {id: d, require: not first(t).fits}'
    cut -d'|' -f1-5 past.txt >bare.txt
    run -0 effects --rules new.yaml bare.txt
    assert_output $'c refused 4\nd refused 4\na unchecked 4\nb unchecked 4'
}

@test "a cap on nodes is unchecked where history does not have the most that a job could get" {
    rules new.yaml 'rewrites: [{id: narrow, cap: {nodes: 2}}]'
    head -n 2 past.txt >one.txt
    run -0 effects --rules new.yaml one.txt
    assert_output 'narrow unchecked 1'
}

@test "only SubmitLine tells what was typed, and a script may hold more" {
    rules new.yaml 'checks: [{use: time-required}, {id: typed, require: given.time}]'
    run -0 effects --rules new.yaml past.txt
    assert_output $'time-required refused 1\ntyped refused 1\ntime-required unchecked 2\ntyped unchecked 2'
}

@test "a command line that cannot be the whole request refuses nothing" {
    rules new.yaml 'checks: [{use: time-required}]'
    printf '%s\n' 'JobID|Partition|Timelimit|SubmitLine' '1|compute0|01:00:00|srun hostname' \
        '2|compute0|3-00:00:00|sbatch --wrap echo a | wc -t 3-0' \
        '3|compute0|01:00:00|sbatch --wrap=cd /data' './run' '2 + 2' \
        '4|compute0|3-00:00:00|srun -J two words -t 3-0 hostname' >past.txt
    run -0 effects --rules new.yaml past.txt
    assert_output 'time-required unchecked 4'
}

@test "--against shows only what changes" {
    rules old.yaml 'rewrites: [{id: q, set: {partition: compute0}}]' \
        'checks: [{use: max-time, limit: 72h}, {id: small, require: job.cpus <= 64}]'
    sed 's/72h/100h/; s/64/16/' old.yaml >new.yaml
    run -0 effects --rules new.yaml --against old.yaml past.txt
    assert_line 'small refused 1'
    assert_line 'max-time not refused 1'
    refute_line --partial 'max-time refused'
    run -0 jobcheck-admin replay --rules new.yaml --against old.yaml past.txt
    assert_line --index 0 --partial '1 newly refused, 1 no longer refused'
    run -0 jobcheck-admin replay --rules old.yaml --against old.yaml past.txt
    assert_output "4 jobs of 2 users: no job's fate changes."
}

@test "--against counts a rewrite to another value" {
    rules old.yaml 'rewrites: [{id: trim, cap: {time: 100h}}]'
    rules new.yaml 'rewrites: [{id: trim, cap: {time: 110h}}]'
    run -0 effects --rules new.yaml --against old.yaml past.txt
    assert_output 'trim rewritten 1'
}

@test "progress goes to a terminal, and only there" {
    rules new.yaml
    { echo JobID && seq 60000; } >long.txt
    run -0 script -qec 'jobcheck-admin replay --rules new.yaml long.txt' /dev/null
    assert_output --partial 'Read 50000 jobs ('
    run -0 jobcheck-admin replay --rules new.yaml long.txt
    assert_output '60000 jobs of 1 user: none refused, warned, audited or rewritten.'
}

@test "a history that cannot be read names the line and the command to use" {
    rules new.yaml
    sed 's/01:00:00/soon/' past.txt >bad.txt
    run -1 jobcheck-admin replay --rules new.yaml bad.txt
    assert_line --regexp "^bad.txt:5:1: error: Timelimit 'soon' is not a time.*sacct -aXP"
    sed 1s/JobID/JobIDRaw/ past.txt >bad.txt
    run -1 jobcheck-admin replay --rules new.yaml bad.txt
    assert_output --partial 'JobIDRaw hides which jobs are tasks of one array'
    run -1 jobcheck-admin replay --rules new.yaml absent.txt
    assert_output --partial 'cannot be read: No such file'
    run -2 jobcheck-admin replay --rules new.yaml --format=xml past.txt
    assert_output --partial '--format takes text or json'
}

@test "a file's exemptions hold, and leave its rules unchecked if their column is absent" {
    rules new.yaml 'except: {users: user2}' 'checks: [{use: max-time, limit: 72h}]'
    run -0 effects --rules new.yaml past.txt
    assert_output 'max-time refused 1'
    sed -i 's/users: user2/accounts: ops, reservations: course/' new.yaml
    run -0 effects --rules new.yaml past.txt
    assert_output 'max-time unchecked 4'
}

@test "tabs serve as the delimiter, even with blanks beside the titles" {
    run -0 effects --rules "$top/rules/pluton.yaml" past.txt
    sed '1s/|/ |/g; s/|/\t/g' past.txt >tabs.txt
    assert_equal "$(effects --rules "$top/rules/pluton.yaml" tabs.txt)" "$output"
}

@test "job ids that a spreadsheet has spoilt are named as the cause" {
    echo 'version: 1' >none.yaml
    run -1 jobcheck-admin replay --rules none.yaml - <<<$'JobID|Timelimit\n1.0|10:00\n2.0|10:00'
    assert_output --partial "every JobID is a step's, as when a spreadsheet has written 12 as 12.0"
    run -1 jobcheck-admin replay --rules none.yaml - <<<$'JobID|User\n1.23457E+06|ann'
    assert_output --partial "JobID '1.23457E+06' is not the id of a job"
}
