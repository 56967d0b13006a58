#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The rewrites, through every client and through jobcheck, on a Gigabit network.

load helpers
load verdicts

setup_file() { start_cluster_with_reasons --rules "$RULES/gigabit.yaml"; }
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

@test "fewest-nodes: 8 tasks get one node, in one line that also speaks of threads" {
    accepted fewest-nodes --time=10 -n 8
    assert_ran_on compute0 1
    assert_told "--ntasks=1 --cpus-per-task=8"
    assert_equal "$(recorded sbatch.err | wc -l)" 1
    assert_equal "$(recorded script-json.out | jq -c '.files[0].edits[] | select(.field == "max_nodes")')" \
        '{"id":"fewest-nodes","field":"max_nodes","from":null,"to":1}'
}

@test "fewest-nodes: a script that starts ranks is not told of threads" {
    printf '#!/bin/bash -l\nmpirun ./simulate\n' >"$CLUSTER/home/user1/mpi.sh"
    for command in 'sbatch --hold -t 10 -n 32 mpi.sh' 'jobcheck mpi.sh -- -t 10 -n 32' \
        'sbatch --hold -t 10 -n 32 --wrap=srun' 'jobcheck -- -t 10 -n 32 --wrap=srun'; do
        run -0 as user1 sh -c "$command"
        assert_output --partial "Keeping 32 tasks on 2 nodes"
        refute_output --partial threaded
    done
}

@test "fewest-nodes: 32 tasks get two nodes" {
    accepted fewest-nodes --time=10 -n 32
    assert_ran_on compute0 2
}

@test "fewest-nodes: tasks stay tasks" {
    run --separate-stderr as user1 srun --time=10 -n 8 printenv SLURM_PROCID
    assert_equal "$(sort <<<"$output" | xargs)" "0 1 2 3 4 5 6 7"
}

@test "fewest-nodes: on a busy cluster the job waits for one node rather than scatter" {
    blocker=$(as user2 sbatch --parsable --time=10 -N 17 --ntasks-per-node=12 --wrap='sleep 600')
    wait_until 60 job_is "$blocker" RUNNING
    job=$(as user1 sbatch --parsable --time=10 -n 8 --wrap=true)
    wait_until 60 job_waits_for "$job" Resources

    as user2 scancel "$blocker"
    wait_until 60 job_is "$job" COMPLETED
    assert_equal "$(job_field "$job" NumNodes)" 1
}

@test "fewest-nodes: an explicit -N is kept, with a warning" {
    accepted fewest-nodes --time=10 -N 2 -n 8
    assert_ran_on compute0 2
}

@test "fewest-nodes: an explicit --ntasks-per-node is kept, with a warning" {
    accepted fewest-nodes --time=10 -n 8 --ntasks-per-node=2
    assert_ran_on compute0 4
}

@test "fewest-nodes: an explicit node list is kept, with a warning" {
    accepted fewest-nodes --time=10 -n 6 --nodelist=compute-0-1,compute-0-2,compute-0-3
    assert_ran_on compute0 3
}

@test "fewest-nodes: one threaded task, and a job that is already compact, hear nothing" {
    accepted "" --time=10 -n 1 -c 8
    accepted "" --time=10 -N 2 -n 32
}

@test "pick-partition: a T4 job goes to the partition that has one" {
    accepted pick-partition --time=10 --gres=gpu:T4:1
    assert_ran_on compute2 1
    assert_told compute2
}

@test "pick-partition: so does a job that wants an SSD" {
    accepted pick-partition --time=10 -C SSD
    assert_ran_on compute2 1
}

@test "pick-partition: a job that fits the default partition stays there" {
    accepted "" --time=10 --gres=gpu:K20:1
    assert_ran_on compute0 1
}

@test "pick-partition: a partition that the user named is never changed" {
    refused fits-cluster --time=10 -p compute0 --gres=gpu:T4:1
    assert_told compute2
}

@test "both rewrites apply together, the second in the partition that the first chose" {
    accepted "pick-partition fewest-nodes" --time=10 -C SSD -n 32
    assert_ran_on compute2 1
}
