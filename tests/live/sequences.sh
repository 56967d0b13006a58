#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Usage, as a user inside a cluster of tests/clusters/cookbook.conf: sequences.sh SEED COUNT
#
# Submits COUNT random jobs, and tries random updates on each. After every update that passes, the
# job is read from the controller and submitted afresh. Prints a line for each such job: "passed" or
# "ESCAPED". Also writes cases.yaml: each submission and first update, with the controller's verdict.
set -euo pipefail

# sbatch's option, scontrol's key for it, and values.
readonly choices=(
    'partition Partition cpu standard general serial short interactive cs gpu bigmem cs,short cpu,general'
    'partition Partition general standard gpu cs'
    'time TimeLimit 10 300 3-0 4-0'
    'ntasks NumTasks 1 2 40 130'
    'nodes NumNodes 1-1 2-2 3-3 1-4'
    'cpus-per-task CPUsPerTask 1 4 16'
    'mem MinMemoryNode 100 8192 200000 800000'
    'gres Gres gpu:a100:1 gpu:a100:4 gpu:a100:5'
    'constraint Features a b cpuonly'
    'nodelist ReqNodeList n3 g1'
    'job-name JobName run maint'
    'account Account phys cms1'
)
readonly log=$CLUSTER/log/slurmctld.log

# choose COUNT: sets $options, and $settings to the same for scontrol.
choose() {
    local i words value
    local -A seen=()
    options=() settings=()
    for ((i = 0; i < $1; i++)); do
        read -ra words <<<"${choices[RANDOM % ${#choices[@]}]}"
        value=${words[2 + RANDOM % (${#words[@]} - 2)]}
        [[ ${seen[${words[0]}]:-} ]] || options+=("--${words[0]}=$value") settings+=("${words[1]}=$value")
        seen[${words[0]}]=1
    done
}

# attempt COMMAND...: sets $answer, $status, $verdict of the plugin, and the $ids in its log.
attempt() {
    local start logged
    start=$(stat --format=%s "$log")
    status=0 verdict=accept
    answer=$("$@" 2>/dev/null) || status=$?
    logged=$(tail --bytes="+$((start + 1))" "$log" | grep -F 'jobcheck: ' || true)
    [[ $logged != *'jobcheck: refused'* ]] || verdict=reject
    ids=$(grep -oP '(?<= \[)[a-z-]+(?=\] )' <<<"$logged" | sort -u | paste -sd,) || true
}

# The options that ask for the job as the controller has it. Of the sizes that it shows even if they
# were not given, only those in $typed are taken. What it shows for nodes is an estimate.
stored_options() {
    local pair value
    for pair in $(scontrol --oneliner show job "$job"); do
        value=${pair#*=}
        [[ $value != '(null)' ]] || continue
        case ${pair%%=*} in
        Partition) echo "--partition=$value" ;;
        TimeLimit) [[ $value == Partition_Limit ]] || echo "--time=$value" ;;
        NumTasks) [[ $typed != *--ntasks=* ]] || echo "--ntasks=$value" ;;
        CPUs/Task) [[ $typed != *--cpus-per-task=* ]] || echo "--cpus-per-task=$value" ;;
        MinMemoryNode) [[ $typed != *--mem=* ]] || echo "--mem=$value" ;;
        TresPerNode) echo "--gres=${value#gres?}" ;;
        Features) echo "--constraint=$value" ;;
        ReqNodeList) echo "--nodelist=$value" ;;
        JobName) echo "--job-name=$value" ;;
        Account) echo "--account=$value" ;;
        esac
    done
    grep -oE -- '--nodes=\S+' <<<"$typed" | tail -n 1 || true
}

submit_afresh() {
    local stored
    mapfile -t stored < <(stored_options)
    attempt sbatch --test-only --wrap=true "${stored[@]}"
    if [[ $verdict == accept ]]; then echo passed; else echo "ESCAPED $ids: $typed => ${stored[*]}"; fi
}

# The controller stops at the first part that is refused, so only the verdict is compared.
try_heterogeneous() {
    local first=("${options[@]}")
    choose $((1 + RANDOM % 3))
    attempt sbatch --parsable --hold "${first[@]}" : "${options[@]}" parts.sh
    [[ $status == 0 || $verdict == reject ]] || return 0
    echo "  - {command: 'sbatch --hold ${first[*]} : ${options[*]}', verdict: $verdict}" >>cases.yaml
    [[ $status != 0 ]] || scancel "$answer"
}

try_sequence() {
    local step command
    choose $((RANDOM % 4))
    ((RANDOM % 2)) || options=(--time=30 "${options[@]}")
    ((RANDOM % 6)) || { try_heterogeneous && return; }
    typed=${options[*]} command="sbatch --hold ${options[*]}"
    attempt sbatch --parsable --hold --wrap=true "${options[@]}"
    [[ $status == 0 || $verdict == reject ]] || return 0
    echo "  - {command: '$command', verdict: $verdict, rules: [$ids]}" >>cases.yaml
    [[ $status == 0 ]] || return 0
    job=$answer
    for step in 1 2 3 4; do
        choose $((1 + RANDOM % 2))
        attempt scontrol update "JobId=$job" "${settings[@]}"
        ((step > 1)) ||
            echo "  - {command: '$command', update: '${options[*]}', verdict: $verdict, rules: [$ids]}" >>cases.yaml
        [[ $verdict == accept ]] || continue
        # Slurm has given up by itself, and may have left a job that does not fit.
        [[ $status == 0 ]] || break
        typed+=" ${options[*]}"
        submit_afresh
    done
    scancel "$job"
}

RANDOM=$1
printf '%s\n' '#!/bin/sh' true >parts.sh
printf '%s\n' 'version: 1' "rules: $CLUSTER/etc/jobcheck.yaml" 'cluster: cluster.yaml' 'cases:' >cases.yaml
jobcheck-admin import --output cluster.yaml >/dev/null
for ((n = 0; n < $2; n++)); do
    try_sequence
done
