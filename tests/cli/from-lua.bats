#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The files that docs/from-lua.md tells its reader to save.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

# Prints the page's YAML block number $1.
yaml_block() {
    awk -v wanted="$1" '/^```/ { inside = $0 == "```yaml" && ++seen == wanted; next } inside' \
        "$top/docs/from-lua.md"
}

setup() {
    enter_sandbox
    cp "$top/rules/cookbook/cluster.yaml" .
    echo spent >overdrawn.txt
    yaml_block 1 >jobcheck.yaml
    yaml_block 2 >jobcheck.test.yaml
}

@test "the rule file loads without a warning, also in audit mode" {
    run -0 jobcheck-admin validate jobcheck.yaml
    refute_output --partial warning
    echo 'mode: audit' >>jobcheck.yaml
    run -0 jobcheck-admin validate jobcheck.yaml
}

@test "the cases pass and trigger every rule" {
    run -0 jobcheck-admin test jobcheck.test.yaml
    assert_output '4 cases passed, 0 failed'
}
