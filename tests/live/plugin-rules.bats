#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The plugin follows its rule file and the controller's configuration, edits jobs, and logs.

load helpers
load plugin

setup_file() { start_cluster --rules "$RULES/gigabit.yaml"; }
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

limit_time() {
    use_rules <<<"{version: 1, checks: [{use: max-time, limit: $1}]}"
}

five_minutes_is_the_limit() {
    run submit user1
    assert_output --partial "[max-time] 10 minutes is over the limit of 5 minutes"
}

# Installs a submit plugin of the site's own, and prints its name. Not every Slurm has Lua.
install_site_plugin() {
    if [[ ! -f $(sed -n 's/^PluginDir=.*://p' "$CLUSTER/etc/slurm.conf")/job_submit_lua.so ]]; then
        cc -shared -fPIC -I "$CLUSTER/slurm/include" -o "$CLUSTER/plugins/job_submit_neighbour.so" \
            "$TOP/tests/live/neighbour.c" && echo neighbour
        return
    fi
    install -m 644 /dev/stdin "$CLUSTER/etc/job_submit.lua" <<'END'
function slurm_job_submit(job)
    slurm.log_user("The site was here.")
    if job.name == "long" then job.time_limit = 5760 end
    return slurm.SUCCESS
end
function slurm_job_modify() return slurm.SUCCESS end
END
    echo lua
}

@test "an edited rule file takes effect with no command" {
    limit_time 5min
    five_minutes_is_the_limit
    limit_time 1h
    submit user1
}

@test "a broken, empty or deleted file leaves the last good rules in force, and is logged once" {
    limit_time 5min
    local kept='the last good rules stay in force' before
    before=$(log_count "$kept")
    await_log "jobcheck.yaml:2:1: " install_rules <<<$'version: 1\nchekcs: []'
    five_minutes_is_the_limit
    await_log "$kept" install_rules </dev/null
    five_minutes_is_the_limit
    await_log "$kept" rm "$CLUSTER/etc/jobcheck.yaml"
    five_minutes_is_the_limit
    limit_time 1h
    assert_equal "$(log_count "$kept")" $((before + 3))
}

@test "with no valid rules at start-up, new jobs are told why, and mending the file is enough" {
    limit_time 1h
    job=$(submit user1 --hold)
    install_rules <<<$'version: 1\nchekcs: []'
    controller restart
    run submit user1
    assert_failure
    assert_output --regexp "rules do not load: .*/jobcheck.yaml:2:1: .*chekcs"
    as user1 scontrol release "$job"
    limit_time 1h
    submit user1
}

@test "a new partition, a changed limit and a node's new feature are known at once" {
    use_rules <<<'{version: 1, checks: [use: fits-cluster]}'
    submit user1 --hold
    run as root bash -ec 'job() { sbatch --hold -t 10 --wrap=true "$@"; }
        job; scontrol create PartitionName=new Nodes=compute-1-[0-1]; job -p new -N 2
        scontrol update NodeName=compute-1-0 AvailableFeatures=BeeOND,fresh; job -p new -C fresh
        scontrol update PartitionName=new Nodes=compute-1-0; job -p new -N 2'
    assert_equal "$(grep -c Submitted <<<"$output")" 3
    assert_output --partial "[fits-cluster]"
}

@test "a refusal, a rewrite and an audit hit are one line each, whatever the job is called" {
    use_rules <<'END'
version: 1
rewrites:
  - {id: noted, default: {comment: hello}, quiet: true}
checks:
  - {id: watched, require: job.time < 5min, mode: audit, message: Long.}
  - {id: named, require: job.time < 1h, message: "{job.name} is too long."}
  - {use: max-time, limit: 1h}
END
    run submit user1 --hold --job-name=$'a\nb%n\e[2J'
    assert_output --regexp '^[0-9]+$'
    local name='a\nb%n\x1b[2J'
    assert_equal "$(log_count "rewrote uid=61001 job=new [noted] comment=hello (was unset) name=$name")" 1
    assert_equal "$(log_count "audit uid=61001 job=new [watched] Long. name=$name")" 1

    run submit user1 --time=2:00:00 --job-name=$'a\nb%n\e[2J'
    assert_line "sbatch: error: [named] $name is too long."
    assert_equal "$(log_count "refused uid=61001 job=new [named] $name is too long. [max-time] 2 hours")" 1
}

@test "a rewritten job runs with its new size, and its environment follows" {
    use_rules <<'END'
version: 1
rewrites:
  - id: resize
    set: {ntasks: 2, cpus_per_task: 3, mem_per_cpu: 1G, gres: "gpu:K20:2", name: renamed}
END
    as user1 sbatch --wait --output=sized --ntasks=4 --cpus-per-task=4 --mem=2G \
        --wrap='printenv SLURM_NTASKS SLURM_CPUS_PER_TASK SLURM_JOB_CPUS_PER_NODE \
            SLURM_MEM_PER_CPU CUDA_VISIBLE_DEVICES SLURM_JOB_NAME'
    assert_equal "$(xargs <"$CLUSTER/home/user1/sized")" "2 3 6 1024 0,1 renamed"
}

@test "rules see the user's name and groups, and whether every part of a job is interactive" {
    use_rules <<'END'
version: 1
checks:
  - id: staff-only
    require: '"staff" in user.groups'
    message: "{user.name} is not staff."
  - {id: batch-only, require: not job.interactive}
END
    as user1 sbatch --hold --wrap=true -n 1 : -n 1
    run submit user2
    assert_output --partial "[staff-only] user2 is not staff."
    run as user1 salloc true
    assert_output --partial "[batch-only]"
}

@test "slurm-conf keeps the site's own plugin and licences, and both plugins are heard" {
    local lines plugin
    use_rules <"$RULES/gigabit.yaml"
    plugin=$(install_site_plugin)
    set_conf "JobSubmitPlugins=$plugin" Licenses=matlab:2
    as root scontrol reconfigure
    mapfile -t lines < <(as root jobcheck-admin slurm-conf)
    set_conf "${lines[@]}"
    as root scontrol reconfigure

    job=$(submit user1 --hold --licenses=matlab)
    assert_regex "$(shown "$job" Licenses)" '^matlab(:1)?,jobcheck_'
    run ! submit user1 --job-name=long
    assert_line "sbatch: error: The site was here."
    assert_line --partial "sbatch: error: [max-time] 96 hours"
}

@test "a rewrite that turns requeueing off keeps a finished job from coming back" {
    use_rules <<<'{version: 1, rewrites: [{id: once, set: {requeue: false}}]}'
    job=$(submit user1 --hold --requeue 2>/dev/null)
    run ! update user1 "$job" Requeue=1
    assert controller_logged "refused uid=61001 job=$job [once]"
    as user1 scancel "$job"
    run ! as user1 scontrol requeue "$job"
    assert_output --partial "Requested operation is presently disabled"
}
