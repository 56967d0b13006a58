#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What validate says of a rule file that loads and does not do what it seems to.

load helpers

setup() {
    enter_sandbox
    printf '%s\n' ann bob >vip.txt
}

# validate LINE...
validate() {
    printf '%s\n' 'version: 1' "$@" >rules.yaml
    run -0 jobcheck-admin validate rules.yaml
}

@test "an exemption that names a list is told what to write, and that works" {
    validate 'except: {users: vip}' 'data: {vip: vip.txt}' 'checks: {use: time-required}'
    assert_output --partial "rules.yaml:2:17: warning: 'users' takes 'vip' as one name"
    assert_output --partial "'when: user.name not like vip'"

    validate 'data: {vip: vip.txt}' 'checks: {use: time-required, when: user.name not like vip}'
    refute_output --partial warning
    run -1 jobcheck --rules rules.yaml -- --wrap=true
    id -un >>vip.txt
    run -0 jobcheck --rules rules.yaml -- --wrap=true
}

@test "an account or a QOS with capitals never matches" {
    local condition
    for condition in 'job.account == "Big"' 'job.qos in ["a", "Big"]' 'job.account like "Big"' \
        'most[job.qos] > 1' 'user.default_account != "Big"'; do
        validate 'tables: {most: {Big: 2, "*": 1}}' 'checks:' '- id: a' "  require: $condition"
        assert_output --regexp "rules.yaml:5:[0-9]+: warning: 'Big' never matches.*write 'big'"
    done
    validate 'checks: {id: a, require: upper(job.account) == "BIG", except: {accounts: Big}}'
    refute_output --partial warning
}

@test "a data file that lists nothing gets a warning" {
    : >vip.txt
    echo '[]' >none.yaml
    validate 'data: {vip: vip.txt, none: none.yaml}'
    assert_output --partial "warning: 'vip' is empty, because vip.txt lists nothing"
    assert_output --partial "warning: 'none' is empty"
}

@test "a YAML data file whose lines run together gets a warning" {
    local text
    for text in '- ann\n  - bob' 'ann\nbob' '- ann, bob'; do
        printf '%b\n' "$text" >vip.yaml
        validate 'data: {vip: vip.yaml}'
        assert_output --regexp "vip.yaml:1:[0-9]: warning: 'ann.*bob' is read as one entry"
    done
}

@test "a rule that an update can get round is told what to freeze, and that works" {
    local rule='{id: paid, when: job.partition == "a", require: given.account}'
    validate "checks: [$rule]"
    assert_output --partial "rules.yaml:2:10: warning: an update can get round 'paid'"
    assert_output --partial "'frozen: [partition]'"
    validate "checks: [$rule, {id: stay, frozen: [partition]}]"
    refute_output --partial warning

    validate 'checks: {use: time-required, when: job.gpus > 0}'
    assert_output --partial "its time was given; to prevent that, add a check with 'frozen: all'"
}

@test "there is no such warning where the queued job shows what was given" {
    validate 'checks: {id: a, when: job.partition == "a", require: not given.nodelist}'
    refute_output --partial warning
    validate 'checks: {id: a, require: given.account}'
    refute_output --partial warning
}
