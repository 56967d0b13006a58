# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# shellcheck disable=SC2154 # bats sets $output
# What the tests of `jobcheck-admin doctor` share. Load it after helpers.

doctor() {
    as root jobcheck-admin doctor --timeout 60 "$@"
}

# healthy [OPTION]...: no check fails or warns.
# shellcheck disable=SC2120
healthy() {
    run -0 doctor "$@"
    refute_line --regexp '^(FAIL|warn)'
}

# reports GRADE CHECK TEXT: of the last run.
reports() {
    assert_regex "$(grep -F -- "$3" <<<"$output")" "^$1 +$2 "
}

# fails CHECK TEXT [OPTION]...
fails() {
    run -1 doctor "${@:3}"
    reports FAIL "$1" "$2"
}

# warns CHECK TEXT [OPTION]...
warns() {
    run -0 doctor "${@:3}"
    reports warn "$1" "$2"
}

# Does what the last run said, to the letter, and expects that to mend everything.
follow_advice() {
    local line advice=$output
    while read -r -u 5 line; do
        case $line in
        "In "*", set: "*) set_conf "${line#*set: }" ;;
        *"put the Licenses line from: "*)
            set_conf "$(as root sh -c "${line#*from: }" | grep ^Licenses=)"
            ;;
        # On a busy machine scontrol may give up first. The doctor below shows that it worked.
        *[Rr]"un: scontrol reconfigure") as root scontrol reconfigure || true ;;
        *[Rr]"un: "*) as root sh -c "${line#*un: }" ;;
        "Then restart slurmctld.") controller restart ;;
        esac
    done 5<<<"$advice"
    # From 23.11 scontrol may return before the new settings are in force.
    wait_until 60 doctor
    healthy
}
