#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Rule files that read other files.

load helpers

setup() {
    enter_sandbox
    mkdir sub
}

# rules FILE LINE...
rules() {
    printf '%s\n' 'version: 1' "${@:2}" >"$1"
}

check() {
    run "$1" jobcheck --rules main.yaml --format=gcc -- "${@:2}" --wrap=true
}

@test "an included file brings its tables and rules, once, with paths from where it stands" {
    rules sub/common.yaml 'tables: {most: 2h}' 'checks: {use: time-required}'
    rules sub/a.yaml 'include: common.yaml'
    rules main.yaml 'include: [sub/a.yaml, sub/common.yaml]' 'checks: {id: short, require: job.time <= most}'
    check -1
    assert_output --partial '[time-required]'
    check -1 --time=3:00:00
    assert_output --partial '[short]'
}

@test "audit mode reaches an included file, and not the file that includes it" {
    rules sub/new.yaml 'mode: audit' 'checks: {id: new, require: false}'
    rules main.yaml 'include: sub/new.yaml' 'checks: {use: time-required}'
    check -0 --time=10
    check -1
    rules sub/new.yaml 'checks: {id: new, require: false}'
    rules main.yaml 'mode: audit' 'include: sub/new.yaml'
    check -0
}

@test "a cycle of includes is named where it closes" {
    rules main.yaml 'include: sub/a.yaml'
    rules sub/a.yaml 'include: ../main.yaml'
    run -1 jobcheck-admin validate main.yaml
    assert_output --partial "sub/a.yaml:2:10: error: including '../main.yaml' here makes a cycle"
}

@test "data comes from YAML, from a list as Windows saves it, and from a file's existence" {
    echo 'physics: 2h' >limits.yaml
    printf '\xef\xbb\xbfoverdrawn \r\n\r\n# a comment\r\n  old # since May\r\n' >banned.txt
    rules main.yaml 'data: {limits: limits.yaml, banned: banned.txt, closed: {exists: closed}}' \
        'checks:' '- {id: banned, require: job.account not in banned}' '- {id: closed, require: not closed}' \
        '- {id: time, when: job.account in limits, require: "job.time <= limits[job.account]"}'
    check -0 -A physics --time=10
    check -1 -A physics --time=1-0
    check -1 -A overdrawn
    check -1 -A old
    touch closed
    check -1 -A physics --time=10
    assert_output --partial '[closed]'
}

@test "a missing data file is an error, not an empty list" {
    rules main.yaml 'data: {banned: banned.txt}'
    run -1 jobcheck-admin validate main.yaml
    assert_output --partial 'banned.txt: error: cannot be read: No such file or directory'
}
