#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The JSON Schema for editors, through a real validator.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

# Validates each line of standard input as a document, and names those that fail by their number.
validate() {
    split --lines=1 --numeric-suffixes=1 --suffix-length=3 - document-
    local documents=(document-*)
    /usr/bin/python3 -m jsonschema --output pretty "${documents[@]/#/--instance=}" \
        "$top/rules/jobcheck.schema.json"
}

@test "the schema takes every ready rule file and the cookbook" {
    local files
    mapfile -t files < <(grep -rlE '^(checks|rewrites|advice|include):' "$top/rules" \
        --include='*.yaml' --exclude='*.test.yaml')
    ((${#files[@]} >= 4))
    yq -c . "${files[@]}" >all.json
    run -0 validate <all.json
    assert_equal "$(grep -c SUCCESS <<<"$output")" "${#files[@]}"
}

@test "the schema takes each choice that the loader takes" {
    local text
    for text in mode:\ {enforce,audit} on_error:\ {reject,accept}; do
        printf 'version: 1\n%s\n' "$text" >"good-${text##* }.yaml"
        run -0 jobcheck-admin validate "good-${text##* }.yaml"
    done
    yq -c . good-*.yaml >all.json
    run -0 validate <all.json
}

@test "the schema refuses mistakes that the loader refuses" {
    local text count=0
    while read -r text; do
        count=$((count + 1))
        printf 'version: 1\n%s\n' "$text" >"bad-$count.yaml"
        run -1 jobcheck-admin validate "bad-$count.yaml"
    done <<'EOF'
check: []
on_error: ignore
checks: [{use: max-tme}]
checks: [{use: max-time}]
checks: [{use: max-time, limit: 3d, per: qos}]
checks: [{use: max-active, limit: 3, per: user}]
checks: [{require: true}]
checks: [{id: a}]
checks: [{id: a, require: true, except: {group: staff}}]
checks: [{id: a, require: true, except: [{users: a, until: soon}]}]
checks: [{id: a, require: true, cause: memory}]
checks: [{use: time-required, cause: time}]
rewrites: [{use: max-time}]
rewrites: [{id: a, set: {gpus: 1}}]
rewrites: [{id: a, cap: {qos: x}}]
rewrites: [{id: a, remove: {comment: x}}]
rewrites: [{id: a, set: {qos: x}, mode: warn}]
advice: [{use: no-tmp, over: 1h}]
EOF
    yq -c . bad-*.yaml >all.json
    run -1 validate <all.json
    refute_output --partial SUCCESS
    assert_output --partial "document-0$count"
}
