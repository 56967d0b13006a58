#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The jobcheck command, which needs no Slurm.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

setup() {
    enter_sandbox
    rules=$top/rules
    export JOBCHECK_RULES=$rules/gigabit.yaml SLURM_CONF=$PWD/etc/slurm.conf
}

# Prints what a jq filter makes of the last output's first file.
first_file() {
    jq -c ".files[0] | $1" <<<"$output"
}

@test "a good job prints nothing" {
    write_job --time=10
    run -0 jobcheck job.sh
    [ -z "$output" ]
}

@test "a refusal shows the option, the limit and a fix" {
    write_job '-J demo' --time=4-00:00:00
    run -1 --separate-stderr jobcheck job.sh
    diff - <(echo "$output") <<'END'
job.sh:3:9: error: 96 hours is over the limit of 72 hours [max-time]
    3 | #SBATCH --time=4-00:00:00
      |         ^~~~~~~~~~~~~~~~~
      = Ask for --time=3-00:00:00 or less, and checkpoint longer runs.
END
}

@test "every broken rule is reported, even one with no place in the script" {
    write_job --gres=gpu:K40:2
    run -1 jobcheck job.sh
    [[ $output == *"job.sh: error: "*" [time-required]"* ]]
    [[ $output == *"job.sh:2:9: error: "*" [fits-cluster]"* ]]
}

@test "options after -- and variables override the script, and are named" {
    write_job --time=10
    run -1 jobcheck job.sh -- -t 4-0
    [ "${lines[0]}" = "job.sh: error: -t 4-0: 96 hours is over the limit of 72 hours [max-time]" ]
    SBATCH_TIMELIMIT=4-0 run -1 jobcheck job.sh
    [[ ${lines[0]} == "job.sh: error: SBATCH_TIMELIMIT=4-0: 96 hours "* ]]
    SBATCH_TIMELIMIT=4-0 run -0 jobcheck job.sh -- --time=5
}

@test "a job may come from standard input or --wrap" {
    write_job --time=4-0
    run -1 jobcheck - <job.sh
    [[ ${lines[0]} == "-:2:9: error: 96 hours "* ]]
    run -0 jobcheck -- --time=5 --wrap='srun ./simulate'
    run -1 jobcheck -- --wrap=date
    [[ ${lines[0]} == "--wrap: error: "*" [time-required]" ]]
}

@test "a rewrite is a note, and passes even --strict" {
    write_job --time=10 --ntasks=8
    run -0 jobcheck --strict job.sh
    [[ ${lines[0]} == "job.sh:"*" note: "*" [fewest-nodes]" ]]
    run -0 jobcheck --format=json job.sh
    [ "$(first_file '.edits[] | select(.field == "max_nodes")')" = \
        '{"id":"fewest-nodes","field":"max_nodes","from":null,"to":1}' ]
    [ "$(first_file '.requests[0].max_nodes')" = null ]
}

@test "a warning fails only --strict, and an audit rule is not shown" {
    write_job --mem=1G
    echo '{version: 1, checks: [{use: time-required, mode: warn}]}' >warn.yaml
    run -0 jobcheck --rules warn.yaml job.sh
    [[ $output == "job.sh: warning: "* ]]
    run -1 jobcheck --rules warn.yaml --strict job.sh
    echo '{version: 1, checks: [{use: time-required, mode: audit}]}' >audit.yaml
    run -0 jobcheck --rules audit.yaml --strict job.sh
    [ -z "$output" ]
}

@test "the site's help stands under a refusal" {
    write_job --mem=1G
    echo '{version: 1, help: "https://example.org/x", checks: [{use: time-required}]}' >help.yaml
    run -1 jobcheck --rules help.yaml job.sh
    [ "${lines[-1]}" = "      = Help: https://example.org/x" ]
}

@test "an option that sbatch cannot read is not also reported as missing" {
    write_job --time=2h --gres=gpu:K40:2
    run -1 jobcheck --format=json job.sh
    [ "$(first_file '[.findings[] | .source + " " + .id]')" = \
        '["sbatch invalid-value","site fits-cluster"]' ]
}

@test "one refused part refuses a heterogeneous job, and nothing is rewritten" {
    write_job '--time=10 --ntasks=8' hetjob --gres=gpu:K40:2
    run -1 jobcheck --format=json job.sh
    [ "$(first_file '[(.findings[] | .id, .line, .part), .edits, [.requests[].ntasks]]')" = \
        '["fits-cluster",4,2,[],[8,null]]' ]
}

@test "JSON gives the verdict, the findings, the unchecked rules and the request" {
    write_job --time=0 '-p compute0,compute2' --mem=0
    run -1 jobcheck --format=json job.sh
    [ "$(jq .version <<<"$output")" = 1 ]
    [ "$(first_file '[.path, .verdict, .unchecked]')" = '["job.sh","reject",["max-active"]]' ]
    [ "$(first_file '.findings[0] | [.id, .source, .level, .line, .column]')" = \
        '["max-time","site","error",2,9]' ]
    [ "$(first_file '.requests[0] | [.time, .partition, .mem, .mem_per_cpu, has("ntasks")]')" = \
        '["unlimited","compute0,compute2",0,null,true]' ]
}

@test "output is valid and harmless whatever bytes a script or its path holds" {
    local path=$'a"\n\xff.sh'
    printf '#!/bin/sh\n#SBATCH -J \xff\x01 --\x1b[2J\xc0\n\0' >"$path"
    run -1 jobcheck --format=json "$path"
    iconv -f UTF-8 -t UTF-8 <<<"$output" >/dev/null
    [ "$(first_file '[.path, .requests[0].name]')" = '["a\"\n�.sh","�\u0001"]' ]
    run -1 jobcheck "$path"
    [[ $output != *$'\x1b'* ]]
}

@test "the gcc format has one line for each finding" {
    write_job --time=4-0
    run -1 jobcheck --format=gcc job.sh
    [[ $output == "job.sh:2:9: error: 96 hours is over the limit of 72 hours. Ask "*" [max-time]" ]]
    [ ${#lines[@]} = 1 ]
}

@test "an unreadable script is exit 2, and the others are still checked" {
    write_job --time=4-0
    run -2 jobcheck missing.sh . job.sh
    [ "${lines[0]}" = "missing.sh: error: cannot be read: No such file or directory" ]
    [ "${lines[1]}" = ".: error: cannot be read: Is a directory" ]
    [[ ${lines[2]} == *"[max-time]" ]]
    run -2 --separate-stderr jobcheck --format=json missing.sh job.sh
    [ "$(jq -c '[.files[].verdict]' <<<"$output")" = '["error","reject"]' ]
}

@test "a script over the size limit is a clear error" {
    truncate -s 17M job.sh
    run -2 jobcheck job.sh
    [ "$output" = "job.sh: error: cannot be read: it is over the limit of 16 MiB" ]
}

@test "a bad or missing rule file is exit 2, with its place and cause" {
    write_job --time=10
    printf 'version: 1\nchecks:\n  - use: max-tim\n' >bad.yaml
    run -2 jobcheck --rules bad.yaml job.sh
    [[ ${lines[0]} == "bad.yaml:3:10: error: "*"max-time"* ]]
    run -2 jobcheck --rules missing.yaml job.sh
    [ "$output" = "missing.yaml: error: cannot be read: No such file or directory" ]
}

@test "without rules it says so and still checks as sbatch; rules beside slurm.conf are found" {
    unset JOBCHECK_RULES
    write_job --mem=1G
    run -0 jobcheck job.sh
    [[ $output == "jobcheck: note: no site rules were checked"* ]]
    run -1 jobcheck job.sh -- --mem-per-cpu=1G
    [[ $output == *"[conflicting-options]"* ]]
    mkdir etc
    echo '{version: 1, checks: [{use: time-required}]}' >etc/jobcheck.yaml
    run -1 jobcheck job.sh
    [[ $output == *"[time-required]"* ]]
}

@test "the release is --slurm-version's, else the cluster file's, else any" {
    write_job --time=10 --stepmgr
    run -1 jobcheck job.sh
    [[ $output == *"It came with Slurm 24.05, and this is 22.05."* ]]
    run -0 jobcheck --slurm-version=24.05 job.sh
    JOBCHECK_RULES='' run -0 jobcheck job.sh
}

@test "a site's own option is taken only where its rules declare it" {
    write_job --time=10 --spankx11
    run -0 jobcheck --rules "$rules/pluton.yaml" job.sh
    JOBCHECK_RULES='' run -1 jobcheck job.sh
    [[ $output == *"There is no option --spankx11 [unknown-option]"* ]]
}

@test "a mistake in jobcheck's own arguments is exit 2, with help at hand" {
    run -2 jobcheck -- --time=10
    [[ $output == *"name a script"*"jobcheck --help"* ]]
    run -2 jobcheck --format=jsno job.sh
    [[ $output == *"unknown format 'jsno'"*json* ]]
    run -2 jobcheck --slurm-version=new job.sh
    [[ $output == *"such as 24.11"* ]]
    run -0 jobcheck --help
    [[ $output == "Usage: jobcheck "*"Examples:"* ]]
    run -0 jobcheck --version
    [[ $output == "jobcheck "[0-9]* ]]
}
