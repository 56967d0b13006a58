# SPDX-License-Identifier: GPL-2.0-or-later
# report and replay on journals. tests/live/journal.bats has those that a controller wrote.
# shellcheck disable=SC2154 # bats sets $stderr

load helpers

# entry TIME USER MINUTES ACTIVE_JOBS [RULE]: a submission, which that rule refused.
entry() {
    jq -nc --argjson time "$1" --arg user "$2" --argjson minutes "$3" --argjson active "$4" --arg rule "${5:-}" '{
        version: 1, time: (1800000000 + $time), uid: 7, user: $user, groups: [$user], fingerprint: "0000abcd",
        verdict: (if $rule == "" then "accept" else "reject" end), job: null, edits: [],
        findings: [select($rule != "") | {id: $rule, level: "error", message: "Too long.", hint: null}],
        request: {time: $minutes}, facts: {active_jobs: $active}}'
}

setup() {
    enter_sandbox
    export TZ=UTC JOBCHECK_RULES=rules.yaml
    echo '{version: 1, journal: journal, checks: [{use: max-time, limit: 1h}, use: time-required]}' >rules.yaml
    {
        entry 0 ann 90 0 max-time
        entry 1 ann 60 0
        entry 2 ann 60 1
        for time in 100 101 102; do entry "$time" bob 90 0 max-time; done
    } >journal
}

@test "the report has each rule, what came next, who is stuck and what never fired" {
    run -0 jobcheck-admin report
    assert_line '6 jobs of 2 users: 4 refused.'
    assert_line 'max-time: refused 4 jobs of 2 users'
    assert_line "  The user's next job passed in 1 of 3 cases."
    assert_line '  bob: refused 3 times in a row, last at 2027-01-15T08:01:42 by max-time'
    refute_line --partial 'ann: refused'
    assert_line 'Rules that never fired: time-required'
    assert_line '  fingerprint=0000abcd from 2027-01-15T08:00:00 to 2027-01-15T08:01:42'
    run -0 jobcheck-admin report --format=json
    assert_equal "$(jq -c '[.rules[0].next_job, .stuck[].user, .never_fired]' <<<"$output")" \
        '[{"submitted":3,"passed":1},"bob",["time-required"]]'
}

@test "--since leaves out older lines, and takes only a date or an age" {
    run -0 jobcheck-admin report --since 2027-01-15T08:01
    assert_line '3 jobs of 1 user: 3 refused.'
    run -0 jobcheck-admin report --since 36500d
    assert_line '6 jobs of 2 users: 4 refused.'
    run -2 jobcheck-admin report --since yesterday
    assert_output --partial '--since takes 7d'
}

@test "a pipe, rotated files in any order, and a file saved on Windows give the same report" {
    local whole
    whole=$(jobcheck-admin report)
    assert_equal "$(jobcheck-admin report - < <(cat journal))" "$whole"
    head -n 1 journal >old && touch -d yesterday old
    tail -n +2 journal >new
    touch empty
    assert_equal "$(jobcheck-admin report empty new old)" "$whole"
    { printf '\xef\xbb\xbf' && sed 's/$/\r/; G' journal; } >saved
    assert_equal "$(jobcheck-admin report saved)" "$whole"
}

@test "a torn line is skipped with a note, and dropped lines are counted" {
    { entry 200 ann 5 0 | jq -c '.dropped = 7' && printf '{"version":1,"ti'; } >>journal
    local verb
    for verb in report replay; do
        run -0 --separate-stderr jobcheck-admin "$verb" journal
        assert_equal "$stderr" "jobcheck-admin $verb: note: journal:8:1: skipped a line that is not whole"
        assert_line --partial '7 jobs of 2 users'
        assert_line 'The plugin dropped 7 lines, which it could not write.'
    done
}

@test "what is no journal gets an error that names the cause" {
    local change
    gzip --keep journal
    run -1 jobcheck-admin report journal.gz
    assert_output --partial 'journal.gz: error: is compressed; pipe it in'
    run -1 jobcheck-admin report rules.yaml.missing
    echo 'JobID|User' >past.txt
    run -1 jobcheck-admin report past.txt
    assert_output --partial 'is no journal'
    entry 0 ann 1 0 | jq -c '.version = 2' >newer
    run -1 jobcheck-admin replay newer
    assert_output --partial 'a newer jobcheck wrote this journal'
    for change in 'del(.verdict)' '.time = "noon"' '.request.time = -5' '.groups = [1]' '.findings = [{}]'; do
        entry 0 ann 1 0 | jq -c "$change" >wrong
        run -1 jobcheck-admin replay wrong
        assert_output --regexp "^wrong:1(:1)?: error: this is no line of a journal: its '[a-z]+' is"
    done
}

@test "names and messages reach the terminal as text" {
    for time in 0 1 2; do entry "$time" $'a\e[2Jb' 90 0 $'x\ey'; done >journal
    run -0 jobcheck-admin report
    assert_output --partial 'a\x1b[2Jb: refused 3 times'
    refute_output --partial $'\e'
}

@test "replay judges the refused jobs too, with the date and the job count that each had" {
    run -0 jobcheck-admin replay journal
    assert_line "Verdicts that differ from the journal's: 0"
    cat >new.yaml <<'END'
version: 1
checks:
  - {use: max-time, limit: 1h, except: [{users: bob, until: 2027-01-15}, {users: ann, until: 2027-01-14}]}
  - {use: max-active, limit: 1}
END
    run -0 jobcheck-admin replay --rules new.yaml --against rules.yaml journal
    assert_line 'max-active: newly refused 1 job of 1 user'
    assert_line 'max-time: no longer refused 3 jobs of 1 user'
    assert_line "Verdicts that differ from the journal's: 4"
}

@test "a limit for each partition is unchecked where the journal has only the total" {
    echo '{version: 1, checks: {use: max-active, limit: 1, per: partition}}' >new.yaml
    run -0 jobcheck-admin replay --rules new.yaml journal
    assert_line '  max-active: 1 job'
    refute_line --partial 'max-active: refused'
}

@test "replay of sacct's output takes the date from Submit, and the group from Group" {
    echo '{version: 1, checks: {id: a, until: 2027-01-15, require: job.group == "lab"}}' >new.yaml
    printf '%s\n' 'JobID|Group|Submit' '1|lab|2027-01-15T23:00:00' '2|other|2027-01-15T23:00:00' \
        '3|other|2027-01-16T00:00:00' '4|other|Unknown' >past.txt
    run -0 jobcheck-admin replay --rules new.yaml past.txt
    assert_line 'a: refused 1 job of 1 user'
    assert_line '  a: 1 job'
}

@test "a heterogeneous job that is refused in a later part has not passed" {
    for time in 0 1 2; do
        entry "$time" ann 10 0
        entry "$time" ann 90 0 max-time | jq -c '.facts.part = 1'
    done >journal
    run -0 jobcheck-admin report
    assert_line "  The user's next job passed in 0 of 2 cases."
    assert_line --partial 'ann: refused 3 times in a row'
}

@test "with no file named, the report reads the rotated ones too, and a missing journal is empty" {
    mv journal journal.1
    head -n 1 journal.1 | tee journal-20270101 | gzip >journal.2.gz
    run -0 jobcheck-admin report
    assert_line '7 jobs of 2 users: 5 refused.'
    assert_line --partial 'left out journal.2.gz'
    rm journal?*
    run -0 jobcheck-admin report
    assert_line --partial 'there is no journal yet'
    touch journal
    run -0 jobcheck-admin replay journal
    assert_line --partial '0 jobs of 0 users'
}

@test "a journal that is named is read while the installed rules are broken" {
    echo 'checks: [' >rules.yaml
    run -0 jobcheck-admin report journal
    assert_line '6 jobs of 2 users: 4 refused.'
    run -1 jobcheck-admin report --rules rules.yaml journal
}
