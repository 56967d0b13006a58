#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What a job was given, and what it gets by default, as its updates and its sender show them.

load helpers
load plugin

setup_file() {
    cat >"$BATS_FILE_TMPDIR/rules.yaml" <<'END'
version: 1
rewrites:
  - {id: noted, when: job.name == "noted", set: {comment: seen}}
checks:
  - {use: max-time, limit: 72h}
  - {id: no-cpus, when: job.name == "no-cpus", require: not given.cpus}
  - {id: account, when: job.partition == "usual" and job.name == "paid", require: given.account}
  - {id: partition, when: job.name == "placed", require: given.partition}
  - {id: no-memory, when: job.name == "light", require: not given.mem and not given.nodelist}
  - {id: batch-only, when: job.name == "batch", require: not job.interactive}
  - {id: ratio, when: job.name == "ratio", require: job.cpus / job.gpus < 8}
  - {id: audited, when: job.name == "audited", require: job.cpus / job.gpus < 8, mode: audit}
END
    start_cluster --no-slurmd --shape "$TOP/tests/clusters/times.conf" \
        --rules "$BATS_FILE_TMPDIR/rules.yaml"
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

@test "a job with no time cannot move to a partition whose default is over the limit" {
    job=$(as user1 sbatch --parsable --wrap=true)
    refused_by max-time Partition=endless
    refused_by max-time Partition=brief,endless
    refused_by max-time Partition=usual
    update user1 "$job" TimeLimit=30
    update user1 "$job" Partition=usual
}

@test "a job in several partitions has the first one's default time in all" {
    job=$(as user1 sbatch --parsable --wrap=true --partition=usual,endless)
    assert_equal "$(shown "$job" TimeLimit)" 02:00:00
    run -1 as user1 sbatch --wrap=true --partition=brief,usual
    assert_output --partial '[max-time] Unlimited time, the default in usual,'
}

@test "a job that an administrator has extended can still be moved" {
    job=$(submit user1 --partition=usual)
    update root "$job" TimeLimit=5-0
    update user1 "$job" Partition=endless
}

@test "CPUs are given however an update asks for them" {
    job=$(submit user1 --job-name=no-cpus)
    refused_by no-cpus NumCPUs=8
    refused_by no-cpus MinCPUsNode=8
    refused_by no-cpus CPUsPerTask=8
    update user1 "$job" NumNodes=2
    update user1 "$job" JobName=other
    update user1 "$job" NumCPUs=8
    refused_by no-cpus JobName=no-cpus
}

@test "CPUs that only follow from the nodes are not given" {
    local client options
    for options in "" --nodes=2 "--nodelist=n[1-2]" --gres=gpu:1; do
        for client in "sbatch --wrap=true" srun; do
            # shellcheck disable=SC2086
            run as user1 $client --test-only --job-name=no-cpus $options
            refute_output --partial '[no-cpus]'
        done
    done
    turned_down '[no-cpus]' user1 --job-name=no-cpus --mincpus=8
}

@test "the stored job shows what was not given" {
    job=$(submit user1 --job-name=paid)
    refused_by account Partition=usual
    refused_by partition JobName=placed
    update user1 "$job" Partition=usual Account=physics
    update user1 "$job" JobName=placed
    update user1 "$job" JobName=light
}

@test "and what was, until it is cleared" {
    job=$(submit user1 --mem=1G)
    refused_by no-memory JobName=light
    job=$(submit user1 --nodelist=n1)
    refused_by no-memory JobName=light
    update user1 "$job" ReqNodeList= JobName=light
}

@test "every part of a heterogeneous sbatch --test-only is a batch job" {
    run as user1 sbatch --test-only --wrap=true -J batch -n 1 : -J batch -n 1
    refute_output --partial '[batch-only]'
    if slurm_since 25.05; then
        run as user1 sbatch --external -J batch --nodelist=n1
        refute_output --partial '[batch-only]'
    fi
    run -1 as user1 srun --test-only -J batch
    assert_output --partial '[batch-only]'
    run -1 as user1 salloc -J batch true
    assert_output --partial '[batch-only]'
}

@test "sbatch --parsable prints nothing but the id of a job that is rewritten" {
    run -0 as user1 sbatch -J noted --wrap=true
    assert_output --partial '[noted]'
    run -0 as user1 sbatch --parsable -J noted --wrap=true
    assert_output --regexp '^[0-9]+$'
    assert_equal "$(shown "$output" Comment)" seen
    run -0 as user1 sbatch --pars --wrap=true -J noted : -J noted
    assert_output --regexp '^[0-9]+$'
    run -0 as user1 sbatch <<<$'#!/bin/sh\n\n#SBATCH -J noted --parsable\ntrue'
    assert_output --regexp '^[0-9]+$'
    run -0 as user1 sbatch <<<$'#!/bin/sh\n#SBATCH -J noted\nsbatch --parsable next.sh'
    assert_output --partial '[noted]'
    turned_down '[max-time]' user1 --partition=endless --time=4-0
}

@test "a rule that cannot be evaluated has a line of its own in the log" {
    turned_down 'division by zero' user1 --job-name=ratio
    refute_output --partial 'Try again'
    assert controller_logged 'jobcheck: unevaluated uid=61001 job=new [ratio]'
    assert controller_logged 'jobcheck: refused uid=61001 job=new [ratio]'
    submit user1 --job-name=audited
    assert controller_logged 'jobcheck: unevaluated uid=61001 job=new [audited]'
    refute controller_logged 'jobcheck: audit '
}
