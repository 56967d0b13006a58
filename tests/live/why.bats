#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck --why, of jobs that really wait. Each command that it gives is run.
# shellcheck disable=SC2016 # the job's own shell expands its variables

load helpers
load plugin
load live

setup_file() {
    start_cluster --shape "$TOP/tests/clusters/university.conf" \
        --accounts "$TOP/tests/clusters/university.accounts" --conf SchedulerParameters=bf_interval=1
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

# running USER [OPTION]...: prints the id of a job that has started.
running() {
    local job
    job=$(submit "$@")
    wait_until 60 job_is "$job" RUNNING
    echo "$job"
}

@test "a job over a limit never starts, and its command mends it" {
    job=$(submit user1 -p accel --gres=gpu:4 --qos=dev --job-name=train)
    run -1 as user1 jobcheck --why
    if slurm_is 25.05 || slurm_is 25.11; then
        output=${output/ TimeLimit=00:10:00/}
    fi
    assert_output "$job train: will never start
    QOS dev allows 2 GPUs a job (MaxTRESPerJob); this asks for 4 GPUs.
    = scontrol update JobId=$job QOS=normal"
    run -0 as user2 jobcheck --why
    assert_output 'No job of yours is waiting.'
    command_starts "$job"
}

@test "the nodes that a job excludes are taken into account" {
    # Newer releases refuse such a job as a submission.
    job=$(submit user1 --nodes=4 --time=3-0)
    update user1 "$job" 'ExcNodeList=c[1-3]'
    explained "$job" never ''
    assert_equal "$(why "$job" '.command | length > 4')" true
    command_starts "$job"
}

@test "a shorter time is not offered to a job that has too few nodes as well" {
    job=$(submit user3 --account=chemistry --qos=wide --time=5-0 --nodes=3 --ntasks=50)
    explained "$job" never ''
    assert_equal "$(why "$job" .command)" null
}

@test "--all groups the jobs that never start by their cause, and leaves out the others" {
    submit user1 --qos=dev --time=31
    submit user2 --qos=dev --time=40 --array=1-3
    submit user2 --cpus-per-task=9
    submit user1 --hold
    run -1 as root jobcheck --why --all
    assert_line --index 0 '4 jobs will never start: QOS dev: 30 minutes a job'
    assert_line --index 1 '    Users: user1 and user2'
    assert_line '1 job will never start: account teaching: 8 CPUs a job'
    run -1 as root jobcheck --why --all --format=json
    assert_equal "$(jq -c '[.jobs[].tasks]' <<<"$output")" '[1,3,1]'
}

@test "a hold is the owner's or an administrator's" {
    job=$(submit user1 --hold)
    explained "$job" held --hold
    command_starts "$job"
    job=$(submit user1 --begin=now+1hour)
    as root scontrol hold "$job"
    explained "$job" held 'An administrator has held it'
    assert_equal "$(why "$job" .command)" null
}

@test "--begin gives its time" {
    job=$(submit user1 --begin=2099-01-02T03:04:00)
    explained "$job" later --begin
    assert_equal "$(why "$job" .not_before)" "$(date -d 2099-01-02T03:04:00 +%s)"
    command_starts "$job"
}

@test "a dependency names the job that it waits for, that failed, or that never starts" {
    first=$(submit user1 --hold --wrap=false)
    job=$(submit user1 --dependency="afterok:$first")
    explained "$job" waiting "job $first \(afterok\)"
    as user1 scontrol release "$first"
    wait_until 60 job_waits_for "$job" DependencyNeverSatisfied
    explained "$job" never "job $first .*ended as FAILED"
    command_starts "$job"
    first=$(submit user1 --qos=dev --time=31)
    job=$(submit user1 --dependency="afterany:$first")
    explained "$job" never "job $first .*will never start"
    job=$(submit user1 --dependency="afterany:$first?afterany:$(submit user1 --hold)")
    explained "$job" waiting ' or job '
}

@test "an array is one entry, which names its throttle, and one command mends all its tasks" {
    job=$(submit user1 --array=1-5%2)
    wait_until 60 job_waits_for "${job}_5" JobArrayTaskLimit
    run -0 as user1 jobcheck --why
    assert_line --index 0 "$job wrap (3 tasks): waits for its own tasks"
    assert_line --index 1 '    Its --array lets 2 tasks run at once.'
    explained "${job}_1" started RUNNING
    explained "${job}_4" waiting 'lets 2 tasks'
    cancel_all_jobs
    job=$(submit user1 --array=1-2 --time=3-0 --ntasks=2)
    explained "$job" never '72 hours'
    command_starts "$job"
    wait_until 60 jobs_number 2 -tR
}

@test "an update that Slurm would refuse for an array is not given" {
    job=$(submit user3 --qos=dev --time=18:00:00 --array=1-9)
    refute_regex "$(why "$job" .command user3)" QOS=normal
    job=$(submit user2 --nodes=5 --array=1-2)
    assert_equal "$(why "$job" .command user2)" null
    explained "$job" never 'Submit it again with '
}

@test "a heterogeneous job is one entry, which names the part that never starts" {
    job=$(as user1 sbatch --parsable --output=/dev/null --time=10 --wrap='sleep 600' : \
        --time=25:00:00 -p accel --gres=gpu:1)
    run -1 as user1 jobcheck --why --format=json
    assert_equal "$(jq -c '[.jobs[].id]' <<<"$output")" "[\"$job\"]"
    explained "$job" never 'Part 2 of 2: 25 hours is over'
    command_starts "$job"
}

@test "a limit that is in use says whose jobs use it" {
    running user1 --qos=dev
    job=$(submit user1 --qos=dev)
    wait_until 60 job_waits_for "$job" QOSMaxJobsPerUserLimit
    explained "$job" waiting 'QOS dev is 1 .*your running jobs.* The first ends by '
    running user3 -p accel --gres=gpu:3
    job=$(submit user1 -p accel --gres=gpu:1 --account=chemistry)
    wait_until 60 job_waits_for "$job" AssocGrpGRES
    explained "$job" waiting 'account chemistry is 3 GPUs'
}

@test "licences that are in use are counted" {
    running user3 --licenses=ansys:2
    job=$(submit user1 --licenses=ansys)
    explained "$job" waiting 'It needs 1 ansys licence, and 0 of 2 are free'
}

@test "a job that waits its turn knows how many are ahead" {
    local options=(-p highmem --mem=300G)
    running user3 "${options[@]}"
    submit user3 "${options[@]}"
    submit user3 "${options[@]}"
    job=$(submit user1 "${options[@]}" --nice=100)
    explained "$job" waiting 'It fits 1 node of highmem, and 2 jobs are ahead of it'
}

@test "a job that would overlap maintenance is told a time that ends before it" {
    as root scontrol create ReservationName=repairs StartTime=now+2hours Duration=60 Nodes=h1 \
        Users=root Flags=MAINT
    job=$(submit user1 -p highmem --mem=100G --time=5:00:00)
    explained "$job" later 'before maintenance \(repairs\) begins.* a time of 11[5-7] minutes or less'
    assert_equal "$(why "$job" .not_before)" \
        "$(as root env SLURM_TIME_FORMAT=%s scontrol show reservation repairs | grep -oP 'EndTime=\K\d+')"
    command_starts "$job"
    as root scontrol delete ReservationName=repairs
}

@test "drained nodes are named, and the job starts when they are back" {
    as root scontrol update 'NodeName=a[1-2],c1' State=DRAIN Reason=test
    job=$(submit user1 -p accel --gres=gpu:1)
    explained "$job" waiting 'It needs some of a\[1-2\], which are down or drained'
    as root scontrol update 'NodeName=a[1-2],c1' State=RESUME
    wait_until 60 has_started "$job"
}

@test "a job that Slurm itself has held keeps the reason that Slurm gives" {
    job=$(submit user1 --export=NONE \
        --wrap="$SLURM_PREFIX/bin/scontrol requeuehold State=SpecialExit \$SLURM_JOB_ID; sleep 600")
    wait_until 60 job_is "$job" SPECIAL_EXIT
    assert_equal "$(why "$job" .outlook)" held
    assert_equal "$(why "$job" .reason)" "$(job_field "$job" Reason)"
}

@test "a job's name changes no other answer, and reaches the terminal as text" {
    local name plain before
    plain=$(submit user1 --qos=dev --time=31)
    before=$(why "$plain" .)
    for name in $'a|b,c d' $'a\nb\r' $'\e[2J\e]0;x\a' $'a\x1f\x1d\x1eb\xff' "$(as user1 squeue -h -O JobID,State)"; do
        job=$(submit user1 --hold --job-name="$name" --comment="$name")
        explained "$job" held --hold
    done
    assert_equal "$(why "$plain" .)" "$before"
    run -1 as user1 jobcheck --why
    assert_equal "$(grep -c '^[0-9]' <<<"$output") ${#lines[@]}" '6 18'
    refute_output --regexp $'[\x01-\x09\x0b-\x1f]'
}

@test "a job that Slurm does not know is an error, and the others are still explained" {
    job=$(submit user1 --hold)
    run -2 as user1 jobcheck --why 999999 "$job"
    assert_line --partial 'squeue shows no job 999999'
    assert_line "$job wrap: is held"
}
