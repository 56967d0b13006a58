#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# max-running: no owner gets a sixth running job, or touches another user's allowance.

load helpers
load plugin
load live

setup_file() {
    cat >"$BATS_FILE_TMPDIR/rules.yaml" <<'END'
version: 1
checks:
  - {use: max-active, limit: 25}
  - {use: max-running, limit: 5, users: 3, when: job.name != "spared"}
END
    start_cluster --rules "$BATS_FILE_TMPDIR/rules.yaml" --conf Licenses=matlab:20,ansys:20
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

# Gives user1 five running jobs, of which $running is one, and the job $waiting.
reach_cap() {
    for _ in 1 2 3 4 5; do running=$(submit user1); done
    wait_until 60 jobs_number 5 --states=running
    waiting=$(submit user1)
}

# A later job of another user has started, so the scheduler has passed over user1's.
still_capped() {
    wait_until 60 job_is "$(submit user2)" RUNNING
    as user2 scancel --user=user2
    assert_equal "$(count_jobs --user=user1 --states=running)" 5
}

@test "the user's own licences are kept beside the pool's, also through an update" {
    job=$(submit user1 --hold --licenses=matlab:2)
    assert_regex "$(shown "$job" Licenses)" '^matlab:2,jobcheck_1(:1)?$'
    update user1 "$job" Licenses=matlab:3
    assert_regex "$(shown "$job" Licenses)" '^matlab:3,jobcheck_1(:1)?$'
}

@test "--why tells a user at the cap that they wait for their own jobs" {
    reach_cap
    explained "$waiting" waiting 'You may have 5 jobs running, and have 5. The first ends by '
}

@test "clearing licences frees neither a waiting job nor a running one's place" {
    reach_cap
    update user1 "$waiting" Licenses=
    run update user1 "$running" Licenses=
    assert_failure
    assert controller_logged "job=$running [max-running] A job's licences cannot be changed"
    still_capped
}

@test "naming the pool's licences takes nothing from another user" {
    reach_cap
    job=$(submit user1 --licenses=jobcheck_2:5,jobcheck_1:4294967295,matlab)
    assert_regex "$(shown "$job" Licenses)" '^matlab(:1)?,jobcheck_1(:1)?$'
    update user1 "$waiting" Licenses=jobcheck_2:5
    assert_regex "$(shown "$waiting" Licenses)" '^jobcheck_1(:1)?$'
    still_capped
}

@test "resources for each task neither name nor shed the pool's licences" {
    if ! slurm_since 23.02; then
        turned_down "unrecognized option" user1 --tres-per-task=license:matlab:1
        return
    fi
    turned_down "are not for jobs to ask for" user1 --tres-per-task=license/jobcheck_2:1
    reach_cap
    local one_cpu=cpu:1
    ! slurm_since 23.11 || one_cpu=cpu=1
    update user1 "$waiting" "TresPerTask=$one_cpu"
    update user1 "$running" "TresPerTask=$one_cpu" || true
    assert_regex "$(shown "$running" Licenses) $(shown "$waiting" Licenses)" '^jobcheck_1.* jobcheck_1'
}

@test "a choice of licences, which Slurm cannot join with the pool's, does not lift the cap" {
    turned_down "--licenses gives a choice" user1 '--licenses=matlab|ansys'
    job=$(submit user1 --hold)
    run ! update user1 "$job" 'Licenses=matlab|ansys'
    assert_regex "$(shown "$job" Licenses)" '^jobcheck_1(:1)?$'
}

@test "an array's throttle does not lift the cap" {
    job=$(submit user1 --array=1-10%2)
    update user1 "$job" ArrayTaskThrottle=10
    wait_until 60 jobs_number 5 --states=running
    still_capped
}

@test "a finished job that is requeued waits under the cap, and counts as active again" {
    job=$(as user1 sbatch --parsable --wait --output=/dev/null --wrap=true)
    reach_cap
    as user1 scontrol requeue "$job"
    update user1 "$job" StartTime=now
    # That release forgets the licences of a requeued job.
    if slurm_is 25.05; then
        wait_until 60 job_is "$job" COMPLETED
        return
    fi
    still_capped
    assert job_is "$job" PENDING
    run submit user1 --array=1-19
    assert_output --partial "You have 7 active jobs"
}

@test "a running job that its owner requeues goes back under the cap" {
    reach_cap
    as user1 scontrol requeuehold "$running"
    wait_until 60 job_is "$waiting" RUNNING
    wait_until 60 job_is "$running" PENDING
    update user1 "$running" Licenses= StartTime=now
    as user1 scontrol release "$running"
    assert_regex "$(job_field "$running" Licenses)" jobcheck_
    # That release may forget to count the licence.
    ! slurm_is 25.05 || return 0
    still_capped
    assert job_is "$running" PENDING
}

@test "a running job can be shortened and renamed by its owner, and extended by an administrator" {
    job=$(submit user1)
    wait_until 60 job_is "$job" RUNNING
    update user1 "$job" TimeLimit=5 JobName=renamed Comment=hello
    update root "$job" TimeLimit=4-0
    assert_equal "$(shown "$job" TimeLimit) $(job_field "$job" Name)" "4-00:00:00 renamed"
}

@test "a heterogeneous job takes one unit, on its first part" {
    job=$(as user1 sbatch --parsable --hold --wrap=true -n 1 : -n 1)
    run as root scontrol show job "$job"
    assert_equal "$(grep -c 'Licenses=jobcheck_' <<<"$output")" 1
}

@test "an update that brings a spared job under the rule caps it" {
    job=$(submit user1 --hold --job-name=spared)
    assert_equal "$(shown "$job" Licenses)" "(null)"
    # Slurm would rename the job, and give up before it came to the licence.
    run ! update user1 "$job" JobName=other Dependency=nonsense
    assert_equal "$(job_field "$job" Name)" spared
    update user1 "$job" JobName=other
    assert_regex "$(shown "$job" Licenses)" '^jobcheck_1'
}

@test "each user keeps their licence across a reconfigure, a restart and a kill" {
    reach_cap
    for event in 'as root scontrol reconfigure' 'controller restart' 'controller kill'; do
        $event
        controller pid || controller start
        assert_regex "$(shown "$(submit user3 --hold)" Licenses)" '^jobcheck_3'
        assert_regex "$(shown "$(submit user1)" Licenses)" '^jobcheck_1'
        still_capped
    done
}

@test "an exhausted pool is reported, and a licence is lent again once its jobs are purged" {
    for user in user1 user2 user3; do submit "$user" --hold; done
    run submit user4
    assert_failure
    assert_output --partial "[max-running] The limit on running jobs cannot be applied: its pool"

    echo MinJobAge=2 >>"$CLUSTER/etc/slurm.conf"
    controller restart
    as user2 scancel --user=user2
    wait_until 90 submit user4 --hold
    assert_regex "$(as root squeue --noheader --user=user4 --format=%W)" '^jobcheck_2'
}

@test "a limit that slurm.conf has yet to follow is logged" {
    sed 's/limit: 5/limit: 7/' "$BATS_FILE_TMPDIR/rules.yaml" | use_rules
    submit user1 --hold
    assert controller_logged "[max-running] the limit is 7, but the licence jobcheck_"
}

@test "a missing pool refuses jobs, or with on_error: accept is logged" {
    sed -i '/^Licenses=/d' "$CLUSTER/etc/slurm.conf"
    as root scontrol reconfigure
    run submit user1
    assert_failure
    assert_output --partial "slurm.conf does not declare the licence jobcheck_1."
    assert_output --partial "jobcheck-admin slurm-conf"

    { cat "$BATS_FILE_TMPDIR/rules.yaml" && echo 'on_error: accept'; } | use_rules
    submit user1 --hold
    assert controller_logged "[max-running] not enforced for uid=61001"
}
