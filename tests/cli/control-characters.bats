#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Characters that would steer a terminal do not reach one.
# shellcheck disable=SC2016 # the variables are for the shell that script starts

load helpers

setup() {
    enter_sandbox
    export JOBCHECK_RULES=$PWD/rules.yaml
    echo '{version: 1}' >rules.yaml
    text=$'a\xc2\x9b2J\xe2\x80\xaeb\xe2\x80\x8fc'
    path=$text.sh
    printf '#!/bin/bash\n#SBATCH -t=10 -J %s x\n\techo %s\x1b\n' "$text" "$text" >"$path"
}

is_harmless() {
    [[ $output != *$'\xc2\x9b'* && $output != *$'\xe2\x80'* && $output != *$'\x1b'* ]]
}

@test "every format escapes them, and JSON still holds the text" {
    local format
    for format in text gcc sarif json; do
        run -1 jobcheck --format="$format" "$path"
        is_harmless
    done
    assert_equal "$(jq -r '.files[0].requests[0].name' <<<"$output")" "$text"
    run -1 jobcheck --show "$path"
    is_harmless
}

@test "--diff and --fix - escape them on a terminal" {
    path=$path run script -qc 'jobcheck --color=never --diff "$path"' /dev/null
    is_harmless
    assert_output --partial $' \techo a\\u009b2J\\u202eb\\u200fc\\x1b'
    path=$path run script -qc 'jobcheck --fix - <"$path"' /dev/null
    is_harmless
    assert_output --partial '#SBATCH -t 10'
}

@test "elsewhere --diff is a patch, with the script's own bytes" {
    jobcheck --fix - <"$path" >expected
    jobcheck --diff "$path" >repairs || true
    patch --batch --fuzz=0 -p0 <repairs
    cmp "$path" expected
    grep -qF "echo $text" expected
}
