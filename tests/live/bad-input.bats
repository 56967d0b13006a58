#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A bad rule file is explained and never stops the controller. An unreadable script is an error.

load helpers

setup_file() { start_cluster --no-slurmd --rules "$RULES/pluton.yaml"; }
teardown_file() { stop_cluster; }

setup() {
    rule_file=$CLUSTER/etc/jobcheck.yaml
}

teardown() {
    install_rules <"$RULES/pluton.yaml"
}

# The controller starts on the rule file as it is, answers, and tells users why it takes no job.
assert_controller_survives() {
    controller restart
    run as user1 sbatch --time=10 --wrap=true
    assert_failure
    assert_output --partial jobcheck
    as root scontrol reconfigure
    run as user1 scontrol ping
    assert_output --partial "is UP"
}

# assert_explained LINE:COLUMN CAUSE: by both programs, and in the controller's log.
assert_explained() {
    local pattern="jobcheck\.yaml:$1: .*$2"
    run -1 as root jobcheck-admin validate "$rule_file"
    assert_output --regexp "$pattern"
    run -2 as user1 jobcheck -- --time=10 --wrap=true
    assert_output --regexp "$pattern"
    assert_controller_survives
    run grep -E "$pattern" <(controller_log)
    assert_success
}

@test "a misspelt rule is shown with its place and the nearest name" {
    printf 'version: 1\nchecks:\n  - use: max-tiem\n    limit: 72h\n' | install_rules
    assert_explained 3:10 "max-tiem"
    run -1 as root jobcheck-admin validate "$rule_file"
    assert_output --partial max-time
}

@test "a limit in the wrong unit is shown with its place" {
    printf 'version: 1\nchecks:\n  - use: max-time\n    limit: 4G\n' | install_rules
    assert_explained 4:12 "4G"
}

@test "broken YAML is shown with its place" {
    printf 'version: 1\nchecks:\n\t- use: time-required\n' | install_rules
    assert_explained 3:1 "tab"
}

@test "a rule file that is a program, empty, unreadable or gone does not stop the controller" {
    install_rules </bin/true
    assert_controller_survives
    install_rules </dev/null
    assert_controller_survives
    install_rules <"$RULES/pluton.yaml"
    chmod 600 "$rule_file"
    assert_controller_survives
    controller_logged "Permission denied"
    rm "$rule_file"
    assert_controller_survives
}

@test "once the file is mended, its rules are in force" {
    echo 'checks: [' | install_rules
    assert_controller_survives
    install_rules <"$RULES/pluton.yaml"
    controller restart
    as user1 sbatch --time=10 --wrap=true
    run ! as user1 sbatch --time=4-0 --wrap=true
    assert_output --partial "[max-time]"
}

@test "a script that is missing, forbidden or a folder gives its name, the cause and exit 2" {
    install -m 600 /dev/null "$CLUSTER/home/user1/secret.sh"
    mkdir "$CLUSTER/home/user1/folder"
    run -2 as user1 jobcheck missing.sh
    assert_output --regexp 'missing\.sh.*No such file or directory'
    run -2 as user1 jobcheck secret.sh
    assert_output --regexp 'secret\.sh.*Permission denied'
    run -2 as user1 jobcheck folder
    assert_output --regexp 'folder.*Is a directory'
    run -2 --separate-stderr as user1 jobcheck --format=json secret.sh
    assert_equal "$(jq -r '.files[0].verdict' <<<"$output")" error
}
