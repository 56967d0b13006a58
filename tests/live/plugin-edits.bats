#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Each kind of rewrite, shown by what the job finds when it really runs.

load helpers
load plugin

# One rule file serves every test: a job's name chooses its rewrites.
setup_file() {
    start_cluster --rules "$TOP/tests/live/edits.yaml" --conf Licenses=matlab:4,ansys:4,scratch:4
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

# ran NAME SCRIPT [OPTION]...: runs the job to its end. Sets $job, and $output to what it printed.
ran() {
    job=$(as user1 sbatch --parsable --job-name="$1" --output=%j.out --wrap="$2" "${@:3}")
    wait_until 60 jobs_number 0
    assert_equal "$(job_field "$job" State)" COMPLETED
    output=$(xargs <"$CLUSTER/home/user1/$job.out")
}

# shellcheck disable=SC2016
TASKS='srun printenv SLURM_PROCID | wc -l; echo $SLURM_NTASKS $SLURM_NPROCS $SLURM_JOB_NUM_NODES'

@test "default fills in what the user left out, and keeps what they gave" {
    ran defaults 'printenv SLURM_JOB_PARTITION SLURM_MEM_PER_CPU'
    assert_output "compute1 512"
    assert_equal "$(shown "$job" TimeLimit)" 02:00:00
    ran defaults 'printenv SLURM_JOB_PARTITION SLURM_MEM_PER_NODE' -p compute2 -t 5 --mem=1G
    assert_output "compute2 1024"
    assert_equal "$(shown "$job" TimeLimit)" 00:05:00
}

@test "set by an expression: srun starts the new number of tasks" {
    ran by-gpu "$TASKS" --gres=gpu:3
    assert_output "6 6 6 1"
}

@test "set nodes: a job with tasks per node gets the tasks of all its new nodes" {
    ran three-nodes "$TASKS" --nodes=1 --ntasks-per-node=2
    assert_output "6 6 6 3"
}

@test "set tasks per node: the total that sbatch worked out follows" {
    ran per-node "$TASKS" --nodes=2 --ntasks-per-node=8
    assert_output "6 6 6 2"
}

@test "cap lowers tasks, CPUs, memory and time, and leaves a smaller job alone" {
    local script="$TASKS; printenv SLURM_CPUS_PER_TASK SLURM_JOB_CPUS_PER_NODE SLURM_MEM_PER_NODE"
    ran capped "$script" -n 12 -c 4 --mem=20G -t 5:00:00
    assert_output "4 4 4 1 2 8 2048"
    assert_equal "$(shown "$job" TimeLimit)" 01:00:00
    ran capped "$script" -n 2 -c 1 --mem=1G -t 10
    assert_output "2 2 2 1 1 2 1024"
}

@test "cap on nodes: the job runs on no more, with the tasks of those" {
    ran two-nodes "$TASKS" --nodes=4 --ntasks-per-node=2
    assert_output "4 4 4 2"
    run as user1 sbatch --wrap=true --hold --job-name=two-nodes --nodes=4
    assert_output --partial "The job gets --nodes=2 instead of --nodes=4."
}

@test "set memory per CPU takes the place of memory per node, in the steps too" {
    ran per-cpu 'srun env | grep ^SLURM_MEM_' --mem=20G -c 2
    assert_output SLURM_MEM_PER_CPU=1024
}

@test "set gres: the job and its steps get the new GPUs, and not those of --gpus-per-node" {
    ran one-gpu 'srun printenv CUDA_VISIBLE_DEVICES; printenv SLURM_GPUS_ON_NODE SLURM_GPUS_PER_NODE' \
        --gpus-per-node=3
    assert_output "0 1 K40:1"
    assert_equal "$(shown "$job" NodeList)" compute-0-13
}

@test "add and remove edit partitions, constraint, exclusions, licences and gres" {
    ran lists 'printenv SLURM_JOB_PARTITION SLURM_JOB_NODELIST' \
        -p compute0,compute1 -C BeeOND --exclude='compute-2-[3-5]' -L matlab:2,ansys --gres=mic:1
    assert_output "compute2 compute-2-2"
    assert_regex "$(shown "$job" Licenses)" '^matlab:2,scratch(:1)?$'
    assert_regex "$(shown "$job" Features)" '^(SSD&BeeOND|BeeOND&SSD)$'
    ran add-gpu 'printenv CUDA_VISIBLE_DEVICES SLURM_JOB_NODELIST'
    assert_output "0,1 compute-2-0"
}

@test "set exclusive gives the whole node, and takes it away" {
    ran whole 'printenv SLURM_JOB_CPUS_PER_NODE' -n 1
    assert_output 16
    ran shared 'printenv SLURM_JOB_CPUS_PER_NODE' -n 1 --exclusive
    assert_output 1
}

@test "a job carries its admin comment, switches and binding" {
    ran marked true --gres=gpu:1
    assert_equal "$(shown "$job" AdminComment)" user1/marked
    assert_regex "$(shown "$job" Switches)" '^1@'
    assert_equal "$(shown "$job" GresEnforceBind)" Yes
}

@test "rules read the options of a site's SPANK plugin" {
    cc -shared -fPIC -I "$CLUSTER/slurm/include" -o "$CLUSTER/spank.so" "$TOP/tests/live/spank.c"
    echo "required $CLUSTER/spank.so" | install -m 644 /dev/stdin "$CLUSTER/etc/plugstack.conf"
    ran plain 'printenv SLURM_JOB_PARTITION' --killable
    assert_output compute2
    ran plain 'printenv SLURM_JOB_PARTITION' --gpu-mode=shared
    assert_output compute0
    turned_down "[gpu-mode] There is no GPU mode turbo." user1 --gpu-mode=turbo
}
