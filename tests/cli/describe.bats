#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What jobcheck says of a site and of a job, and the forms in which it says it.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

setup() {
    enter_sandbox
    export JOBCHECK_RULES=$PWD/site.yaml SLURM_CONF=$PWD/etc/slurm.conf
    cp "$top/rules/pluton.cluster.yaml" .
    cat >site.yaml <<'END'
version: 1
help: https://example.org/limits
cluster: pluton.cluster.yaml
rewrites:
  - id: short-by-default
    when: not job.interactive
    default: {time: 2h}
checks:
  - {use: max-time, limit: 72h}
  - {use: max-active, limit: 25}
  - use: fits-cluster
  - id: cpus-per-gpu
    when: job.gpus > 0
    require: job.cpus <= 8 * job.gpus
    hint: "Ask for at most {8 * job.gpus}."
    mode: warn
  - {id: on-trial, require: job.nodes < 4, mode: audit}
  - {id: short-sessions, when: job.interactive, require: job.time <= 1h}
advice:
  - use: login-shell
END
}

# Whether the last output holds this text, however it is folded.
says() {
    [[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]]
}

query() {
    jq -c "$1" <<<"$output"
}

@test "--list-rules gives the limits, rewrites, advice and partitions, but no audit rule" {
    run -0 jobcheck --list-rules
    says 'max-time A job may run for at most 72 hours.'
    says 'cpus-per-gpu A job must satisfy: job.cpus <= 8 * job.gpus. Only when job.gpus > 0.'
    says 'Breaking this gives only a warning.'
    says 'short-by-default Unless the job gives it, time is 2h. Only when not job.interactive.'
    says 'Advice that this site gives: login-shell'
    says 'compute1 2 nodes with up to 24 CPUs and 125 GiB. At most 72 hours.'
    says 'Help: https://example.org/limits'
    [[ $output != *on-trial* ]]
    JOBCHECK_RULES='' run -2 jobcheck --list-rules
    says 'found no site rules'
}

@test "--explain gives a site's own limit and wording" {
    run -0 jobcheck --explain max-time
    [ "${lines[0]}" = "max-time: A job may run for at most 72 hours." ]
    says "site.yaml:9"
    run -0 jobcheck --explain cpus-per-gpu
    says 'The site suggests: Ask for at most {8 * job.gpus}.'
    run -0 jobcheck --explain login-shell
    says '# jobcheck disable=login-shell'
    run -0 jobcheck --explain no-tmp
    says 'has not turned on'
}

@test "--explain knows every id that the reader, the built-ins and the advice can give" {
    local id ids
    ids=$(grep -ohE '(\.id = |\.name = |report\([a-z]+, |jc_problem\) ?\{)"[a-z]+(-[a-z]+)+"' \
        "$top"/lib/{sbatch,rules}/*.c | cut -d'"' -f2 | sort -u)
    ids+=" $(jobcheck --format=sarif -- --wrap=true | jq -r '.runs[0].tool.driver.rules[] |
        select(.properties.tags == ["advice"]).id')"
    [[ $ids == *unknown-option* && $ids == *fits-cluster* && $ids == *numa-straddle* ]]
    for id in $ids; do
        JOBCHECK_RULES='' run -0 jobcheck --explain "$id"
        [[ ${lines[0]} == "$id: "?* && ${#lines[@]} -ge 3 && $output != *'(null)'* ]]
    done
}

@test "--explain offers the nearest id for a misspelt one" {
    run -2 jobcheck --explain cpu-per-gpu
    [[ $output == *"unknown id 'cpu-per-gpu'"*cpus-per-gpu* ]]
}

@test "--show gives the rewritten options and the size in each partition" {
    write_job '-p compute0,compute1' '--ntasks=1 --cpus-per-task=20' --mem=8G
    run -0 jobcheck --show --active=0 job.sh
    says 'job.sh: accepted options: --time=02:00:00 --partition=compute0,compute1'
    says 'in compute0: does not fit in compute1: 1 node, 1 task, 20 CPUs, 8 GiB a node, 2 hours'
    run -0 jobcheck --show --format=json job.sh
    [ "$(query '.files[0] | [.requests[0].time, .jobs[0].request.time]')" = '[null,120]' ]
    [ "$(query '.files[0].jobs[0].placements | map([.partition, .fits, .cpus, .time])[1]')" = \
        '["compute1",true,20,120]' ]
}

@test "--show gives each part its own rewrites, and Slurm's default memory" {
    write_job '--time=10 --ntasks=2' hetjob --gpus=1
    run -0 jobcheck --show --format=json job.sh
    [ "$(query '[.files[0].jobs[].placements[0] | [.gpus, .mem]]')" = '[[0,7700],[1,3850]]' ]
    run -0 jobcheck --show job.sh
    says 'job.sh, part 2: accepted'
}

@test "--show copes with no rules, an unknown partition and an unreadable script" {
    write_job --partition=nowhere
    run -2 jobcheck --show job.sh missing.sh
    says 'job.sh: refused'
    says 'in nowhere: there is no such partition'
    write_job --time=10
    JOBCHECK_RULES='' run -0 jobcheck --show job.sh
    [[ $output == *'in the default partition: '*'10 minutes' ]]
}

@test "--active decides max-active" {
    write_job --time=10
    run -0 jobcheck --active=24 --format=json job.sh
    [ "$(query '.files[0].unchecked')" = '[]' ]
    run -1 jobcheck --active=25 job.sh
    [[ $output == *25*'[max-active]'* ]]
    run -2 jobcheck --active=-1 job.sh
    says '--active takes a number of jobs'
}

@test "--color overrides both a pipe and NO_COLOR" {
    write_job --time=4-0
    run -1 jobcheck job.sh
    [[ $output != *$'\e['* ]]
    NO_COLOR=1 run -1 jobcheck --color=always job.sh
    [[ $output == *$'\e[1;31merror'* ]]
    run -2 jobcheck --color=yes job.sh
    says 'auto, always or never'
}

@test "a terminal gets colour, unless NO_COLOR or --color says otherwise" {
    write_job --time=4-0
    export TERM=xterm
    run script -qc 'jobcheck job.sh' /dev/null
    [[ $output == *$'\e[1;31merror'* ]]
    run script -qc 'NO_COLOR=1 jobcheck job.sh; jobcheck --color=never job.sh' /dev/null
    [[ $output == *max-time*max-time* && $output != *$'\e['* ]]
}

@test "srun and salloc are judged as interactive, and their command is not read as options" {
    run -0 jobcheck -- srun --time=30 --pty bash --norc
    [ -z "$output" ]
    run -1 jobcheck -- srun --time=90 hostname
    [[ $output == 'srun: error: '*'[short-sessions]'* ]]
    run -1 jobcheck --format=json -- salloc --time=90
    [ "$(query '.files[0] | [.path, .requests[0].interactive, .findings[].id]')" = \
        '["salloc",true,"short-sessions"]' ]
    run -2 jobcheck job.sh -- srun hostname
    says 'srun reads no script'
}

@test "findings come in order of place, and those with none last" {
    write_job --gres=gpu:K40:2 --time=4-0
    sed -i '1s/ -l//' job.sh
    run -1 jobcheck --active=25 --format=json job.sh
    [ "$(query '[.files[0].findings[].line] | [first, last, map(values) == (map(values) | sort)]')" \
        = '[1,null,true]' ]
    [ "$(query '[.files[0].findings[] | select(.source == "site").id]')" = \
        '["fits-cluster","max-time","max-active"]' ]
}

@test "a rule that reads the user's groups gets them" {
    write_job --time=10
    echo "{version: 1, checks: [{use: max-time, limit: 5min,
        when: '\"$(id -gn)\" in user.groups'}]}" >site.yaml
    run -1 jobcheck job.sh
    says '[max-time]'
}

@test "SARIF has a region for each result, and describes each result's rule" {
    write_job --time=10
    cp job.sh good.sh
    write_job --time=4-0
    run -1 jobcheck --format=sarif good.sh job.sh good.sh
    [ "$(query '[.version, .runs[0].invocations[0].executionSuccessful]')" = '["2.1.0",true]' ]
    [ "$(query '.runs[0].results | map([.ruleId, .level, .locations[0].physicalLocation[][]])')" = \
        '[["max-time","error","job.sh",2,9,2,19]]' ]
    [ "$(query '.runs[0].tool.driver.rules[] | select(.id == "max-time").shortDescription.text')" \
        = '"A job may run for at most 72 hours."' ]
    [ "$(query '.runs[0].tool.driver.rules | map(.id) | length == (unique | length)')" = true ]
}

@test "JSON and SARIF carry a repair with the text that it replaces" {
    printf '#!/bin/bash\n#SBATCH --time=10\nsrun ./simulate\n' >job.sh
    run -0 jobcheck --format=json job.sh
    [ "$(query '.files[0].findings[0].fix')" = \
        '{"line":1,"column":1,"end_line":1,"end_column":12,"replacement":"#!/bin/bash -l","unsafe":true}' ]
    run -0 jobcheck --format=sarif job.sh
    [ "$(query '[.runs[0].results[0].fixes[0].artifactChanges[0].replacements[0][][]]')" = \
        '[1,1,1,12,"#!/bin/bash -l"]' ]
}

@test "SARIF stays valid whatever a path or a script holds, and tells of an unreadable one" {
    printf '#!/bin/bash -l\n#SBATCH --time={\xff\x01}\n' >$'a b\xff%.sh'
    run -2 --separate-stderr jobcheck --format=sarif $'a b\xff%.sh' /missing.sh
    iconv -f UTF-8 -t UTF-8 <<<"$output" >/dev/null
    [ "$(query '[.runs[0].results[].locations[0].physicalLocation.artifactLocation.uri] | unique')" \
        = '["a%20b%FF%25.sh","file:///missing.sh"]' ]
    [[ $(query '.runs[0].results[] | select(.ruleId == "invalid-value").message') == *'{{'*'}}'* ]]
    [ "$(query '.runs[0].invocations[0].executionSuccessful')" = false ]
}

@test "options that cannot go together are refused" {
    run -2 jobcheck --show --format=sarif job.sh
    says '--show needs the format text or json'
    run -2 jobcheck --list-rules job.sh
    says '--list-rules checks no job'
}

@test "the pre-commit hook picks job scripts, and its entry fails on a bad one" {
    local entry pattern
    read -ra entry < <(sed -n 's/^  entry: //p' "$top/.pre-commit-hooks.yaml")
    pattern=$(sed -n 's/^  files: //p' "$top/.pre-commit-hooks.yaml")
    [[ jobs/a.sbatch =~ $pattern && a.slurm =~ $pattern && ! install.sh =~ $pattern ]]
    write_job --time=10
    mv job.sh good.sbatch
    write_job --time=4-0
    run -0 "${entry[@]}" good.sbatch
    run -1 "${entry[@]}" good.sbatch job.sh
    says 'job.sh:2:9: error: 96 hours is over the limit'
}
