#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What release 1.0.0 promised to keep. tests/data/version-1 is frozen: a later release adds a folder
# for what is new, and changes none. If a test here fails, mend the code.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers
load pages

setup() {
    enter_sandbox
    cd "$top/tests/data/version-1" || return
}

# json_keys LABEL: the path of each value in standard input, without places in lists.
json_keys() {
    jq -r --arg name "$1" 'paths(type | . != "object" and . != "array") |
        "\($name) \(map(strings) | join("."))"'
}

public_names() {
    local verb
    jobcheck --help | grep -oP '^ +(-., )?\K--[a-z-]+' | sed 's/^/jobcheck /'
    for verb in $(admin_verbs); do
        jobcheck-admin "$verb" --help | grep -oP '^ +\K--[a-z-]+' | sed "s/^/jobcheck-admin $verb /"
        echo "jobcheck-admin $verb"
    done
    jobcheck --format=sarif -- --wrap=true | jq -r '"id \(.runs[0].tool.driver.rules[].id)"'
    jobcheck --rules=built-ins.yaml --show --format=json advised.sh | json_keys json
    printf 'JobID|User|Timelimit\n1|ann|4-00:00:00\n' |
        jobcheck-admin replay --rules=built-ins.yaml --against=qos.yaml --format=json - |
        json_keys replay-json
}

@test "every case still gets its verdict" {
    run -0 jobcheck-admin test ./*.test.yaml
    assert_line --regexp '^[0-9]{2,} cases passed, 0 failed'
}

@test "the site's advice is still given, under the same ids" {
    run -0 jobcheck --rules=built-ins.yaml --format=gcc advised.sh
    local id
    for id in login-shell our-gpus no-tmp greedy-programs timing-run checkpoint-signal; do
        assert_line --regexp "^advised.sh:.* warning: .* \[$id\]$"
    done
}

@test "the plugin and the licences keep their names" {
    run -0 jobcheck-admin slurm-conf --rules built-ins.yaml
    assert_line --index 0 JobSubmitPlugins=jobcheck
    assert_equal "$(tr , '\n' <<<"${lines[1]#Licenses=}" | sort | xargs)" \
        'jobcheck_1:5 jobcheck_2:5 jobcheck_3:5'
    run -0 jobcheck-admin slurm-conf --rules qos.yaml
    assert_output JobSubmitPlugins=jobcheck
}

@test "the exit codes keep their meanings" {
    run -0 jobcheck --rules=built-ins.yaml advised.sh
    run -1 jobcheck --rules=built-ins.yaml --strict advised.sh
    run -1 jobcheck --rules=built-ins.yaml advised.sh -- --cpus-per-task=99
    run -2 jobcheck --rules=built-ins.yaml absent.sh
    run -0 jobcheck-admin validate built-ins.yaml
    run -1 jobcheck-admin validate banned.txt
    run -2 jobcheck-admin validate
}

@test "no flag, verb, id or JSON key has gone" {
    public_names >"$BATS_TEST_TMPDIR/names" 2>/dev/null
    run -1 grep -vxFf "$BATS_TEST_TMPDIR/names" names.txt
}

@test "the files use every key, built-in, field and function of the reference" {
    local name
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    for name in $(cd "$top/docs" && grep -h '^| [*`]' rules.md language.md cluster-file.md testing.md |
        cut -d '|' -f 2 | grep -oP '`\K[a-z][a-z_-]*(?=[`(])' | sort -u); do
        grep -qw -- "$name" ./*.yaml ../version-1.1/*.yaml || echo "$name"
    done >"$BATS_TEST_TMPDIR/unused"
    assert_equal "$(<"$BATS_TEST_TMPDIR/unused")" ''
}

@test "what 1.1.0 added to the files still loads, and its journal replays and reports" {
    cd ../version-1.1
    run -0 jobcheck-admin test cases.yaml accounts.test.yaml
    run -0 jobcheck-admin validate live.yaml
    run -0 jobcheck-admin replay --rules rules.yaml --format=json journal.jsonl
    assert_equal "$(jq -c '[.totals | .jobs, .refused, .unchecked], .journal.differing' <<<"$output" | xargs)" '[5,3,0] 0'
    run -0 jobcheck-admin report --rules rules.yaml journal.jsonl
    assert_line '5 jobs of 2 users: 3 refused, 1 rewritten.'
}
