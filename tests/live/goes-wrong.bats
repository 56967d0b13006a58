#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Scripts that start and then go wrong. Each is run beside a near twin that works and draws no warning.
# A script that works leaves the file `done`.
# shellcheck disable=SC2016 # the variables are for the jobs

load helpers

setup_file() {
    start_cluster --shape "$TOP/tests/clusters/plain.conf" --conf ProctrackType=proctrack/pgid
}
teardown_file() { stop_cluster; }
teardown() { cancel_all_jobs; }

# write_script NAME HEADER BODY [INTERPRETER]
write_script() {
    as user1 mkdir -p "$BATS_TEST_NUMBER/$1"
    printf '#!%s\n#SBATCH %b\n%b\n' "${4:-/bin/bash}" "$2" "$3" >"$CLUSTER/home/user1/$BATS_TEST_NUMBER/$1/job.sh"
}

in_folder() {
    as user1 env --chdir="$BATS_TEST_NUMBER/$1" "${@:2}"
}

warnings() {
    in_folder "$1" jobcheck --live --format=json job.sh | jq -r '[.files[0].findings[].id] | unique | join(" ")'
}

# compare ID [repaired]: of the scripts `wrong` and `twin`. A repaired copy of the first must work too.
compare() {
    local name names=(wrong twin "${@:2}") folder=$CLUSTER/home/user1/$BATS_TEST_NUMBER
    assert_equal "$(warnings wrong)" "$1"
    assert_equal "$(warnings twin)" ''
    run -0 as user1 jobcheck --explain="$1"
    if [[ ${2:-} ]]; then
        as user1 cp -r "$folder/wrong" "$folder/repaired"
        in_folder repaired jobcheck --fix --unsafe-fixes job.sh
    fi
    for name in "${names[@]}"; do
        in_folder "$name" sbatch job.sh
    done
    wait_until 100 jobs_number 0
    assert_equal "$(cd "$folder" && ls -d -- */done)" "$(printf '%s/done\n' "${@:2}" twin)"
}

@test "an option that srun refuses" {
    write_script wrong '-n 2' 'srun --ntaks=2 touch done'
    write_script twin '-n 2' 'srun --ntasks=2 touch done'
    compare refused-command
}

@test "an option that sbatch refuses" {
    write_script wrong '-n 1' 'sbatch --mem=1.5G --wrap="touch done"'
    write_script twin '-n 1' 'sbatch --mem=1500M --wrap="touch done"'
    compare refused-command
}

@test "a step that is larger than its job" {
    write_script wrong '-N 1' 'srun -N 2 touch done'
    write_script twin '-N 2' 'srun -N 2 touch done'
    compare step-too-large
}

@test "an array's index in a job that is no array" {
    write_script wrong '-n 1' 'touch part1; cp "part$SLURM_ARRAY_TASK_ID" done'
    write_script twin '--array=1' 'touch part1; cp "part$SLURM_ARRAY_TASK_ID" done'
    compare array-index-unset
}

@test "tasks that count from 1 in a list that counts from 0" {
    write_script wrong '--array=1-2' 'f=(done other)\ntouch "${f[$SLURM_ARRAY_TASK_ID]}"'
    write_script twin '--array=0-1' 'f=(done other)\ntouch "${f[$SLURM_ARRAY_TASK_ID]}"'
    compare array-off-by-one
}

@test "a script that ends before its background commands" {
    write_script wrong '-n 1' '(sleep 1.5 && touch done) &'
    write_script twin '-n 1' '(sleep 1.5 && touch done) &\nwait'
    compare missing-wait repaired
}

@test "--export without ALL" {
    write_script wrong '--export=MODE=fast' 'srun touch done'
    write_script twin '--export=ALL,MODE=fast' 'srun touch done'
    compare export-without-all repaired
}

# The controller looks for such signals every 30 seconds.
@test "a signal that never reaches the script" {
    local body='trap "touch done" USR1\nuntil [ -e ../twin/done ] && [ -e ../repaired/done ]; do sleep 0.2; done\nsleep 1'
    write_script wrong '--time=2 --signal=USR1@119' "$body"
    write_script twin '--time=2 --signal=B:USR1@119' "$body"
    compare signal-misses-script repaired
}

@test "a number of tasks in a job that gives none" {
    write_script wrong '-N 2' 'seq $SLURM_NPROCS && touch done'
    write_script twin '-N 2 -n 2' 'seq $SLURM_NPROCS && touch done'
    compare ntasks-unset
}

@test "a job that submits one with another kind of memory" {
    write_script wrong '--mem=200M' 'sbatch --mem-per-cpu=100M --wrap="srun touch done"'
    write_script twin '--mem=200M' 'unset SLURM_MEM_PER_NODE\nsbatch --mem-per-cpu=100M --wrap="srun touch done"'
    compare inherited-memory
}

@test "an interpreter that does not exist" {
    write_script wrong '-n 1' 'touch done' /bin/bsh
    write_script twin '-n 1' 'touch done'
    compare missing-interpreter
}

@test "a working folder that does not exist" {
    write_script wrong '--chdir=/no/such --output=/dev/null' '[ "$PWD" = /tmp ] || touch "$SLURM_SUBMIT_DIR/done"'
    write_script twin '--chdir=/usr --output=/dev/null' '[ "$PWD" = /tmp ] || touch "$SLURM_SUBMIT_DIR/done"'
    compare missing-work-folder
}

@test "an option that a later line overrides" {
    local body='[ "$(squeue -h -j "$SLURM_JOB_ID" -o %l)" = 10:00 ] && touch done'
    write_script wrong '--time=10\n#SBATCH --time=600' "$body"
    write_script twin '--time=10\n#SBATCH --time=10' "$body"
    compare overridden-option
}

@test "a program's own spelling of more threads than the job has CPUs" {
    local rules='printf "a b c d:\\n\\t@touch on-\\$@; sleep 1; ls on-* | wc -l >>seen; sleep 0.5; rm on-\\$@\\n" >Makefile'
    local check='[ "$(sort -n seen | tail -n 1)" -le "$SLURM_CPUS_ON_NODE" ] && touch done'
    write_script wrong '-c 2' "$rules\\nmake -j16 a b c d\\n$check"
    write_script twin '-c 2' "$rules\\nmake -j2 a b c d\\n$check"
    compare too-many-threads
}

@test "on generated pairs of header and step, only steps that fail are warned of" {
    run -0 "$TOP/scripts/step-experiment" 1 40
    assert_line --regexp '^of [1-9][0-9]* steps that work, 0 warned of; of [1-9][0-9]* that fail'
}
