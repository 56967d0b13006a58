#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Accounts and QOS, offline: --user, --show, --list-rules and validate.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

setup() {
    enter_sandbox
    cp "$top"/rules/centre{,.cluster}.yaml .
    export JOBCHECK_RULES=centre.yaml
}

# ask USER OPTION...
ask() {
    jobcheck --user="$1" -- "${@:2}" --wrap=true
}

@test "--user judges with that user's accounts" {
    run -0 ask user1 --ntasks=9
    run -1 ask user2 --ntasks=9
    assert_output --partial 'Account teaching allows 8 CPUs a job (MaxTRESPerJob); this asks for 9 CPUs'
    assert_output --partial 'Try --ntasks=8.'
}

@test "another account is offered last, and only one of the user's own" {
    run -1 ask user3 --account=teaching --ntasks=9
    assert_output --partial 'Try --ntasks=8 or --account=chemistry.'
}

@test "an offer names its partition if the job would be refused without" {
    sed -i '/^rewrites:/,/pick-partition/d' centre.yaml
    run -1 ask user1 --account=chemistryx --cores-per-socket=16 --mem=100G
    assert_line --partial 'Try --partition=highmem --account=chemistry'
}

@test "a user whom nobody knows is an error, and one with no association has no account" {
    run -2 ask nobody-at-all
    assert_output --partial "has a user 'nobody-at-all'"
    run -1 ask nobody
    assert_output --partial 'You have no account on this cluster'
}

@test "without associations the limits of a named QOS still hold, and the rest is unchecked" {
    sed -i '/^associations:/,$d' centre.cluster.yaml
    run -1 jobcheck -- --qos=dev --time=31 --wrap=true
    run -0 jobcheck --format=json -- --account=any --time=5-0 --wrap=true
    assert_equal "$(jq -c '.files[0].unchecked' <<<"$output")" '["fits-account"]'
    run -0 jobcheck --list-rules
    assert_line --regexp '^  --qos=week +batch, highmem, course$'
}

@test "--list-rules gives each combination that the user may type, with its limits" {
    run -0 jobcheck --list-rules --user=user2
    assert_line 'Accounts, QOS and partitions that user2 can combine:'
    assert_line '  --account=teaching --qos=normal (default)  batch, highmem, accel, course'
    assert_line --regexp '^  --account=teaching --qos=dev +batch, accel, course$'
    assert_line --regexp '^  account teaching +8 CPUs a job, '
    refute_output --partial week
}

@test "--show gives the account, the QOS, their limits and the other choices" {
    run -0 jobcheck --show --user=user1 -- --time=3-0 --qos=week --wrap=true
    assert_line '    account: physics'
    assert_line '    limit: 7 days a job (QOS week)'
    assert_line '    limit: 80 CPUs at once (account science)'
    assert_line '  also starts with: --account=chemistry --qos=week'
    refute_output --partial --qos=dev
    run -0 jobcheck --show --format=json --user=user1 -- --qos=week --wrap=true
    assert_equal "$(jq -c '.files[0].jobs[0].placements[0] | [.account, .qos, .limits[0]]' <<<"$output")" \
        '["physics","week",{"name":"MaxTRESPerJob","resource":"node","value":2,"set_by":"QOS week"}]'
}

@test "validate warns of an account, QOS or user that the cluster file lacks" {
    cat >>centre.yaml <<'END'
  - {id: a, require: job.account != "physcs" and job.qos != "weak" and user.name != "user9"}
  - {use: max-time, limit: 1h, except: {users: [user1, user8, "adm*"], accounts: Teaching, qos: fast}}
END
    run -0 jobcheck-admin validate centre.yaml
    assert_line --partial "no account 'physcs'; did you mean 'physics'?"
    assert_line --partial "no QOS 'weak'; did you mean 'week'?"
    assert_line --partial "no user 'user9'"
    assert_line --partial "no user 'user8'"
    assert_line --partial "no QOS 'fast'"
    assert_equal "$(grep -c warning: <<<"$output")" 5
    sed -i '/^qos:/,$d' centre.cluster.yaml
    run -0 jobcheck-admin validate centre.yaml
    refute_output --partial 'the cluster has no'
}

@test "associations mean the same in any form of YAML" {
    local before
    before=$(jobcheck --list-rules --user=user3)
    sed -i 's/$/\r/' centre.cluster.yaml
    assert_equal "$(jobcheck --list-rules --user=user3)" "$before"
    yq -y . "$top/rules/centre.cluster.yaml" >centre.cluster.yaml
    assert_equal "$(jobcheck --list-rules --user=user3)" "$before"
}

@test "a mistake in an association is shown at its line" {
    local line
    line=$(grep -n 'user: user2' centre.cluster.yaml | cut -d : -f 1)
    sed -i "${line}s/}/, max_wal: 1h}/" centre.cluster.yaml
    run -1 jobcheck-admin validate centre.yaml
    assert_output --regexp "centre.cluster.yaml:$line:[0-9]+: .*did you mean 'max_wall'"
    run -2 ask user2
}

@test "replay knows each user's accounts, and not today's reservations" {
    run -0 jobcheck-admin replay --format=json - <<'END'
JobID|User|Account|QOS|Partition|Reservation|Timelimit|ReqTRES
1|user2|teaching|normal|batch||09:00:00|cpu=1,node=1
2|user1|physics|normal|batch|gone|09:00:00|cpu=1,node=1
END
    assert_equal "$(jq -c '[.rules[] | select(.effect == "refused") | [.id, .example.job]]' <<<"$output")" '[["fits-account","1"]]'
}
