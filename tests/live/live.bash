# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# What the tests of --live and --why share. Load it after helpers.

# A snapshot has only user1's associations, and the accounts above them.
assert_live_equals_import() {
    local own='/^#/d; /^$/d; /{user: \(root\|user[2-4]\)/d; /{account: teaching/d'
    assert_equal "$(as user1 jobcheck --snapshot | sed '/^snapshot:/,/^$/d' | sed "$own")" \
        "$(as root jobcheck-admin import --accounts | sed "$own")"
}

# why JOB FILTER [USER]: jq's answer about what --why says of the job. Never fails.
why() {
    { as "${3:-user1}" jobcheck --why --format=json "$1" || true; } | jq -r ".jobs[0] | $2"
}

# explained JOB OUTLOOK TEXT: the text is a regular expression for the message and the hint.
explained() {
    assert_regex "$(why "$1" '"\(.outlook): \(.message) \(.hint // "")"')" "^$2: .*$3"
}

has_started() {
    [[ $(job_field "$1" State) =~ RUNNING|COMPLET ]]
}

# command_starts JOB: user1 runs the command that --why gives.
command_starts() {
    local words
    mapfile -t words < <(why "$1" '.command[]')
    assert_equal "${words[0]}" scontrol
    as user1 "${words[@]}"
    wait_until 60 has_started "$1"
    explained "$1" started ''
}
