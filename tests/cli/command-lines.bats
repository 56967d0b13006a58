#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Whole sbatch command lines, --cluster, and the options that do not go together.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

setup() {
    enter_sandbox
    cp "$top/rules/centre.cluster.yaml" cluster.yaml
    printf '#!/bin/sh\n#SBATCH --cpus-per-task=17\n./simulate\n' >job.sh
}

@test "--cluster judges with no rule file, and wins over the rule file's cluster" {
    run -1 jobcheck --cluster=cluster.yaml job.sh
    assert_line --index 0 --regexp '^job.sh:2:9: error: .*\[fits-cluster\]$'
    run -0 jobcheck --cluster=cluster.yaml job.sh -- -p accel --gpus=1
    assert_output ''
    run -1 jobcheck --cluster=cluster.yaml --user=user2 job.sh -- -p accel --gpus=1
    assert_output --partial '[fits-account]'
    run -0 jobcheck --rules="$top/rules/pluton.yaml" --cluster=cluster.yaml job.sh -- -t 5 -p accel --gpus=1
    run -2 jobcheck --cluster=absent.yaml job.sh
    assert_output --partial 'absent.yaml'
}

@test "a snapshot is judged as the user who took it, and as nobody else" {
    sed -i 's/^associations:/snapshot: {user: user2, unchecked: ["licences, since x"]}\n&/' cluster.yaml
    run -1 jobcheck --cluster=cluster.yaml -- --ntasks=9 --wrap=true
    assert_line 'jobcheck: note: not checked: licences, since x'
    assert_output --partial 'Account teaching'
    run -2 jobcheck --cluster=cluster.yaml --user=user1 job.sh
    assert_output --partial 'is a snapshot for user2, and knows nothing of user1'
}

@test "a job for another cluster is not held to this one" {
    run -0 jobcheck --cluster=cluster.yaml job.sh -- --clusters=elsewhere
    run -1 jobcheck --cluster=cluster.yaml job.sh -- --clusters=throwaway
}

@test "a command line is read up to its script, and the script's arguments are left alone" {
    run -1 jobcheck --cluster=cluster.yaml -- sbatch -t 10 job.sh -c 1 --no-such-option
    assert_line --index 0 --regexp '^job.sh:2:9: error: '
    run -0 jobcheck --cluster=cluster.yaml -- sbatch -J job.sh -c 1 job.sh -c 99
    assert_output ''
    run -0 jobcheck --cluster=cluster.yaml -- sbatch -c 1 : -n 2 job.sh
}

@test "a command line may wrap a command, or take its script from standard input" {
    run -1 jobcheck --cluster=cluster.yaml -- sbatch -c 17 --wrap=true
    run -1 jobcheck --cluster=cluster.yaml -- sbatch -t 10 <job.sh
    assert_output --partial '[fits-cluster]'
    run -1 jobcheck -- sbatch --tmie=10 job.sh
    assert_output --partial '[unknown-option]'
    run -2 jobcheck -- sbatch -t 10 absent.sh
}

@test "options that do not go together are named" {
    local options message words
    while IFS='|' read -r options message; do
        read -ra words <<<"$options"
        run -2 jobcheck "${words[@]}"
        assert_output --partial "$message"
    done <<'END'
--all|--all needs --why
--why job.sh|to check a script, use --live
--why --all 7|not both
--why --format=sarif|text or json
--why --snapshot|only one of
--snapshot job.sh|checks no job
--live --cluster=cluster.yaml job.sh|takes the place of the running cluster
--live --timeout=0 job.sh|--timeout takes seconds
job.sh -- sbatch job.sh|name nothing before --
END
}
