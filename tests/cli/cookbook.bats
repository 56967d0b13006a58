#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The ready rule files and the cookbook, held to the case files beside them.
# shellcheck disable=SC2154 # helpers.bash sets $top, bats sets $stderr

load helpers

setup() {
    enter_sandbox
    cd "$top/rules" || return
}

@test "every case of the cookbook passes, and every rule is triggered" {
    run -0 jobcheck-admin test cookbook/*.test.yaml
    assert_output --regexp '^[0-9]+ cases passed, 0 failed$'
}

@test "every case of the ready files passes, and only fewest-nodes on InfiniBand is idle" {
    run -0 --separate-stderr jobcheck-admin test ./*.test.yaml
    assert_output --regexp '^[0-9]+ cases passed, 0 failed, 1 rule not triggered$'
    assert_regex "$stderr" "pluton.test.yaml triggers the rule 'fewest-nodes'"
}

@test "the cookbook's examples are numbered without a gap, and its page lists each" {
    local examples=(cookbook/*.test.yaml) example number=0
    for example in "${examples[@]%.test.yaml}"; do
        assert_regex "$example" "^cookbook/0*$((++number))-"
        assert grep -qF "(${example#*/}.yaml)" cookbook/README.md
    done
    assert [ "$number" -ge 57 ]
}

@test "every rule file opens with a comment, and has a case file that names it" {
    local file
    for file in ./*.yaml cookbook/[0-9]*.yaml; do
        [[ $file != *.cluster.yaml && $file != *.test.yaml ]] || continue
        assert_regex "$file: $(head -n 1 "$file")" ': # [A-Z]'
        assert grep -qx "rules: ${file##*/}" "${file%.yaml}.test.yaml"
    done
}

@test "validate takes every example without a warning" {
    local file
    for file in cookbook/*.test.yaml; do
        run -0 --separate-stderr jobcheck-admin validate "${file%.test.yaml}.yaml"
        assert_equal "$stderr" ""
    done
}
