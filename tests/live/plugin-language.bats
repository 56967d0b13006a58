#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A site's own rules in the controller: the files that they name, the facts that they read, updates.

load helpers
load plugin

setup_file() { start_cluster --no-slurmd --rules "$RULES/gigabit.yaml"; }
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

# put NAME <TEXT: a file beside the rules.
put() {
    install -m 644 /dev/stdin "$CLUSTER/etc/$1"
}

reloads() {
    await_log 'jobcheck: loaded' "$@"
}

@test "a changed data file, flag file or included file is picked up like a changed rule file" {
    put banned.txt <<<user2
    put limits.yaml <<<'{version: 1, checks: [{use: max-time, limit: 1h}]}'
    use_rules <<'END'
version: 1
include: limits.yaml
data: {banned: banned.txt, closed: {exists: closed}}
checks:
  - {id: banned, require: user.name not in banned, message: "{user.name} is banned."}
  - {id: closed, require: not closed, message: We are closed.}
END
    turned_down "[banned] user2 is banned." user2
    reloads put banned.txt <<<user3
    submit user2
    turned_down "[banned] user3 is banned." user3

    reloads put closed </dev/null
    turned_down "[closed] We are closed." user1
    reloads rm "$CLUSTER/etc/closed"
    submit user1

    reloads put limits.yaml <<<'{version: 1, checks: [{use: max-time, limit: 5min}]}'
    turned_down "[max-time] 10 minutes is over the limit of 5 minutes" user1

    await_log 'the last good rules stay in force' rm "$CLUSTER/etc/banned.txt"
    turned_down "[banned] user3 is banned." user3 --time=1
    await_log "'banned' is empty" put banned.txt </dev/null
    submit user3 --time=1
}

@test "a rule sees the whole of a name, and a tidy path, while the job keeps its own" {
    use_rules <<'END'
version: 1
checks:
  - {id: name, require: "job.name matches '[a-z]+'"}
  - {id: place, require: job.work_dir like "/project/*"}
END
    turned_down "[name]" user1 --chdir=/project/a --job-name=$'abc\xffXYZ'
    turned_down "job.work_dir is /home" user1 --chdir=/project/../home
    turned_down "job.work_dir is /home" user1 --chdir=../../../../../../../../project/../home
    job=$(submit user1 --hold --chdir=/home/../project//a/)
    assert_equal "$(shown "$job" WorkDir)" /home/../project//a/
    refused_by place WorkDir=/project/a/../../home
    update user1 "$job" WorkDir=/project/./b
    assert_equal "$(shown "$job" WorkDir)" /project/./b
}

@test "a file in audit mode logs what it would refuse and rewrite, and does neither" {
    use_rules <<'END'
version: 1
mode: audit
rewrites: [{id: move, set: {partition: compute2}}]
checks: [{use: max-time, limit: 5min}]
END
    run submit user1
    assert_output --regexp '^[0-9]+$'
    assert_equal "$(shown "$output" Partition)" compute0
    assert controller_logged "audit uid=61001 job=new [move]"
    assert controller_logged "audit uid=61001 job=new [max-time] 10 minutes is over"
}

@test "an owner cannot change a frozen field, and a rule compares an update with the old job" {
    use_rules <<'END'
version: 1
checks:
  - {id: fixed, frozen: [partition, comment]}
  - id: no-more-tasks
    require: job.tasks <= old.tasks
    message: "From {old.tasks} to {job.tasks} tasks."
END
    job=$(submit user1 --hold --ntasks=4)
    run ! update user1 "$job" Partition=compute1
    assert controller_logged "refused uid=61001 job=$job [fixed]"
    run ! update user1 "$job" NumTasks=8
    assert controller_logged "job=$job [no-more-tasks] From 4 to 8 tasks."
    update user1 "$job" NumTasks=2
    update user1 "$job" Partition=compute0
    update root "$job" Partition=compute1
    assert_equal "$(shown "$job" Partition) $(shown "$job" NumTasks)" "compute1 2"
}

@test "max-active per partition counts each apart, also for a job that moves" {
    use_rules <<<'{version: 1, checks: [{use: max-active, limit: 3, per: partition}]}'
    fill user1 3
    turned_down "[max-active]" user1
    turned_down "[max-active]" user1 -p compute0,compute1
    submit user2
    submit user1 -p compute1 --array=1-2
    job=$(submit user1 -p compute2)
    run ! update user1 "$job" Partition=compute0
    assert controller_logged "refused uid=61001 job=$job [max-active]"
    update user1 "$job" Partition=compute1
    turned_down "[max-active]" user1 -p compute1
    update user1 "$job" Partition=compute1,compute2
    submit user1 -p compute2 --array=1-2
}

@test "simultaneous submissions fill a partition's places exactly" {
    use_rules <<<'{version: 1, checks: [{use: max-active, limit: 5, per: partition}]}'
    fill user1 5
    stampede 30 --partition=compute1
    assert_equal "$(count_jobs --partition=compute1)" 5
}

@test "rules see the next maintenance, but no other reservation and none that has begun" {
    use_rules <<'END'
version: 1
checks:
  - {id: outage, require: job.time <= cluster.until_maintenance, message: It would not end in time.}
END
    reserve() { as root scontrol create reservation Users=root Duration=60 "$@"; }
    reserve Reservation=course StartTime=now+30minutes Nodes=compute-1-0
    reserve Reservation=repair StartTime=now Nodes=compute-1-1 Flags=MAINT
    submit user1 --time=2-0
    reserve Reservation=later StartTime=now+10hours Nodes=ALL Flags=MAINT
    reserve Reservation=sooner StartTime=now+2hours Nodes=ALL Flags=MAINT
    submit user1 --time=115
    turned_down "[outage] It would not end in time." user1 --time=121
    as root scontrol delete Reservation=sooner
    submit user1 --time=121
}

@test "rules read the job's group, files, mail and arguments, as jobcheck does" {
    local words
    use_rules <<'END'
version: 1
let: {files: job.output + " " + job.error}
checks:
  - id: shown
    mode: warn
    require: files == "none" and len(job.mail_type) < 0
    message: "{job.group} {user.group}; {files}; {job.mail_type}; {join(job.args, '|')}; {cluster.now > 1700000000}."
END
    printf '#!/bin/sh\n#SBATCH --hold -D /tmp -e err/../%%j --mail-type=fail,end\n' >"$CLUSTER/etc/job.sh"
    words='staff user1; /tmp/slurm-%j.out /tmp/%j; END, FAIL; a b||-c; true'
    run -0 as user1 sg staff -c "sbatch $CLUSTER/etc/job.sh 'a b' '' -c"
    assert_output --partial "$words"
    job=${output##* }
    run -0 as user1 sg staff -c "jobcheck -- sbatch $CLUSTER/etc/job.sh 'a b' '' -c"
    assert_output --partial "$words"

    update user1 "$job" StdOut=logs/out WorkDir=/var MailType=BEGIN
    assert controller_logged "job=$job [shown] staff user1; /var/logs/out /tmp/%j; BEGIN; a b||-c; true"
    run as user1 srun --immediate --output=x true y
    assert_output --partial 'user1 user1;  ; ; ; true'
}

@test "a rewrite moves the output, an update cannot undo it, and cause picks Slurm's words" {
    use_rules <<'END'
version: 1
rewrites:
  - {id: logs, set: {output: "/tmp/{user.name}.out"}, cause: qos}
checks:
  - {id: over, require: false, until: 2020-01-01}
  - {id: mail, require: len(job.mail_type) == 0, cause: gres, except: [{users: user2, until: 2099-01-01}, {users: user1, until: 2020-01-01}]}
END
    job=$(submit user1 --hold)
    assert_equal "$(shown "$job" StdOut)" /tmp/user1.out
    refused_by logs StdOut=/elsewhere
    slurm_since 23.02 || assert_output --partial 'Invalid qos specification'
    refused_by mail MailType=END
    turned_down 'Invalid generic resource' user1 --mail-type=END
    submit user2 --hold --mail-type=END
}
