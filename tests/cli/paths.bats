#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Rules see a tidy path, whichever program gives them the job.

load helpers

setup() {
    enter_sandbox
    mkdir project
    here=$(pwd -P)
    printf '%s\n' 'version: 1' "checks: {id: place, require: job.work_dir like '$here/project/*'}" >rules.yaml
}

@test "jobcheck tidies a relative --chdir, and follows no link" {
    ln -s / project/link
    run -0 jobcheck --rules rules.yaml -- --chdir=./project/link --wrap=true
    run -1 jobcheck --rules rules.yaml -- --chdir=project/../home --wrap=true
    assert_output --partial "[place]"
}

@test "a case file's path is tidied" {
    cat >rules.test.yaml <<END
version: 1
rules: rules.yaml
cases:
  - {command: sbatch -D $here/project/../home, verdict: reject, rules: [place]}
  - {command: sbatch -D $here/home/../project/a, verdict: accept}
END
    run -0 jobcheck-admin test rules.test.yaml
    assert_output --partial '2 cases passed'
}

@test "replay tidies a recorded path" {
    printf '%s\n' 'JobID|User|Submit|WorkDir' "1|ann|2024-01-01T00:00:00|$here/project/../home" \
        "2|ann|2024-01-01T00:00:01|$here/home/../project/a" >jobs.txt
    run -0 jobcheck-admin replay --rules rules.yaml jobs.txt
    assert_line "2 jobs of 1 user: 1 refused."
    assert_output --partial "job.work_dir is $here/home"
}
