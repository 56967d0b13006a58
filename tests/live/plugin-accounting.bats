#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Accounts and QOS, from a real slurmdbd on MariaDB.

load helpers
load plugin

setup_file() {
    start_cluster --accounting --rules "$RULES/gigabit.yaml" \
        --shape "$TOP/tests/clusters/accounts.conf" \
        --conf Licenses=matlab:20 --conf AccountingStorageTRES=license/matlab
    as root sacctmgr --immediate --quiet <<'END'
add qos long,lab,special
add qos two MaxJobsPerUser=2
modify user user1 where account=physics set qos=normal,long,two defaultqos=long
modify user user1 where account=shared set qos=lab
add user user3 account=physics partition=theory qos=special
exit
END
    wait_until 30 as user3 sbatch --test-only -t 1 -p theory --qos=special --wrap=true
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

# foresees "ACCOUNT QOS" USER [OPTION]...: the rules read those, and Slurm then gives the job those.
foresees() {
    run -0 as "$2" sbatch --time=10 --wrap=true --hold "${@:3}"
    assert_output --partial "It is $1."
    local given
    given="$(shown "${output##* }" Account) $(shown "${output##* }" QOS)"
    assert_equal "${given,,}" "$1"
}

@test "rules read the account and the QOS that Slurm will give the job" {
    use_rules <<'END'
version: 1
rewrites: [{id: move, when: job.name == "move", set: {account: shared}}]
checks: [{id: tell, mode: warn, require: job.time < 1min, message: "It is {job.account} {job.qos}."}]
END
    foresees "physics long" user1
    foresees "shared lab" user1 --account=SHARED
    foresees "shared lab" user1 --job-name=move
    foresees "physics two" user1 --qos=TWO
    foresees "teaching normal" user2
    foresees "physics normal" user3
    foresees "physics special" user3 --partition=theory
}

@test "a list of QOS does not slip past a rule about one of them" {
    use_rules <<<'{version: 1, checks: [{id: not-long, require: job.qos != "long"}]}'
    turned_down "it depends on the QOS, so give --qos one name" user1 --qos=normal,long
    use_rules <<<'{version: 1, checks: [{use: max-active, limit: 2, per: qos}]}'
    fill user1 2
    turned_down "it depends on the QOS, so give --qos one name" user1 --qos=normal,long
}

@test "a changed default account is followed" {
    use_rules <<'END'
version: 1
checks: [{id: own, require: user.default_account != "physics", message: Not physics.}]
END
    turned_down "[own] Not physics." user3
    as root sacctmgr --immediate modify user user3 set defaultaccount=shared
    wait_until 30 submit user3 --hold
}

@test "a job runs with the account and the QOS of a rewrite" {
    use_rules <<<'{version: 1, rewrites: [{id: charge, set: {account: shared, qos: lab}}]}'
    job=$(submit user1 --output=charged --wrap='printenv SLURM_JOB_ACCOUNT SLURM_JOB_QOS')
    wait_until 60 job_is "$job" COMPLETED
    assert_equal "$(xargs <"$CLUSTER/home/user1/charged")" "shared lab"
}

@test "a partition's AllowAccounts is held against the default account" {
    use_rules <<<'{version: 1, rewrites: [use: pick-partition], checks: [use: fits-cluster]}'
    turned_down "[fits-cluster]" user2 --partition=theory
    assert_output --partial teaching
    turned_down "[fits-cluster]" user1 --partition=theory --account=shared
    job=$(submit user1 --hold --cpus-per-task=16)
    assert_equal "$(shown "$job" Partition)" theory
    turned_down "[fits-cluster]" user2 --cpus-per-task=16
}

@test "max-active counts by account and by QOS, named or not" {
    use_rules <<'END'
version: 1
checks:
  - {id: by-account, use: max-active, limit: 3, per: account}
  - {id: by-qos, use: max-active, limit: 2, per: qos}
END
    fill user1 2
    turned_down "[by-qos]" user1
    turned_down "[by-qos]" user1 --qos=LONG
    submit user1 --hold --qos=normal
    turned_down "[by-account]" user1 --qos=two
    submit user1 --hold --account=shared
}

@test "max-running left to a QOS takes no licence, and further jobs wait" {
    use_rules <<<'{version: 1, checks: [{use: max-running, limit: 2, qos: two}]}'
    for _ in 1 2 3 4; do
        job=$(submit user1 --qos=two)
    done
    wait_until 60 job_waits_for "$job" QOSMaxJobsPerUserLimit
    wait_until 60 jobs_number 2 -tR
    assert_equal "$(shown "$job" Licenses)" "(null)"

    as user1 scancel --state=RUNNING --user=user1
    wait_until 60 job_is "$job" RUNNING
    assert_equal "$(count_jobs -tR)" 2
}

@test "a job that an update brings under max-running keeps its licences, also those for each task" {
    local licenses=--licenses=matlab:2
    ! slurm_since 23.11 || licenses=--tres-per-task=license/matlab:1
    use_rules <<<'{version: 1, checks: [{use: max-running, limit: 5, when: job.name != "spared"}]}'
    job=$(submit user1 --hold --job-name=spared --ntasks=2 "$licenses")
    update user1 "$job" JobName=other
    run shown "$job" Licenses
    assert_output --regexp '^matlab[:=]2,jobcheck_[0-9]+(:1)?$'
}

@test "defaults are still known while slurmdbd is down" {
    use_rules <<<'{version: 1, checks: [{id: not-long, require: job.qos != "long"}]}'
    as root sacctmgr --immediate shutdown
    turned_down "[not-long]" user1
    submit user2 --hold
}
