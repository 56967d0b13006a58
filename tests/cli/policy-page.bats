# SPDX-License-Identifier: GPL-2.0-or-later
# `about` and `until`, as --list-rules, --explain and validate show them.
# shellcheck disable=SC2154,SC2016 # bats sets $stderr; the backquotes are Markdown's

load helpers

setup() {
    enter_sandbox
    export JOBCHECK_RULES=rules.yaml
    soon=$(date --date='+3 days' +%F)
    cat >rules.yaml <<END
version: 1
help: https://example.org/a_b
checks:
  - id: gpus
    about: "At most 2 GPUs | <b>really</b> [x](y) \\e"
    require: job.gpus <= 2
    except: [{users: ann, until: 2020-01-01}, {groups: staff}, {accounts: sea, until: $soon}]
  - {id: over, until: 2020-02-02, require: false}
  - {id: hidden, mode: audit, require: false}
  - {use: max-time, limit: 1h * job.nodes, until: 2099-01-01}
END
}

@test "the page has the rules in force, and the site's words stay text" {
    run -0 jobcheck --list-rules --format=markdown
    assert_line '## Limits'
    assert_line "| gpus | At most 2 GPUs \\| \\<b\\>really\\</b\\> \\[x\\](y) \\\\x1b Exempt: groups staff. Exempt: accounts sea, through $soon. |"
    assert_line "| max-time | A job's time is limited. The limit is 1h \\* job.nodes. Applies through 2099-01-01. |"
    refute_line --regexp '^\| (over|hidden) '
}

@test "JSON has the same rules" {
    run -0 jobcheck --list-rules --format=json
    assert_equal "$(jq -c '[.version, .help, .checks[].id, .rewrites]' <<<"$output")" \
        '[1,"https://example.org/a_b","gpus","max-time",[]]'
    run -2 jobcheck --list-rules --format=sarif
    run -2 jobcheck --format=markdown job.sh
    assert_output --partial '--format=markdown needs --list-rules'
}

@test "--explain gives the site's words, and then the rule itself" {
    run -0 jobcheck --explain=gpus
    assert_line --index 0 --partial 'gpus: At most 2 GPUs'
    assert_line 'A job must satisfy: job.gpus <= 2.'
    run -0 jobcheck --explain=over
    assert_output --partial 'Applied only through 2020-02-02.'
}

@test "validate warns of what has expired or soon will, and gives the fingerprint and mode" {
    run -0 --separate-stderr jobcheck-admin validate rules.yaml
    assert_line --regexp '^fingerprint=[0-9a-f]{8} mode=enforce audited=1$'
    assert_equal "$(sed -n 's/^rules.yaml:\([0-9]*\):[0-9]*: warning:/\1/p' <<<"$stderr")" \
        "7 this exception expired after 2020-01-01; remove it, or give a later day
7 this exception expires soon, after $soon
8 the rule 'over' expired after 2020-02-02; remove it, or give a later day"
}

@test "the fingerprint follows included files and data files" {
    local seen=() change
    echo '{version: 1, include: more.yaml, data: {names: names.txt, shut: {exists: shut}}}' >rules.yaml
    echo 'version: 1' >more.yaml
    echo ann >names.txt
    for change in true 'echo bob >>names.txt' 'echo "on_error: accept" >>more.yaml' 'touch shut'; do
        sh -c "$change"
        seen+=("$(jobcheck-admin validate rules.yaml | tail -n 1)")
    done
    assert_equal "$(printf '%s\n' "${seen[@]}" | sort -u | wc -l)" 4
}
