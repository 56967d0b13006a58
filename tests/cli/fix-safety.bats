#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What jobcheck --fix leaves alone: working scripts, other files, and a file's access rights.
# shellcheck disable=SC2016,SC2154 # the variables are for the jobs; bats sets $stderr

load helpers

setup() {
    enter_sandbox
    export JOBCHECK_RULES=$PWD/rules.yaml
    echo '{version: 1}' >rules.yaml
    write_job -t=10
}

teardown() {
    [[ ! ${shared-} ]] || rm -r "$shared"
}

# Enters a folder that others can write to, with job.sh and a jobcheck that they can run.
enter_shared_folder() {
    shared=$(mktemp -d /tmp/jobcheck-fix.XXXXXX)
    cp job.sh rules.yaml "$(command -v jobcheck)" "$shared"
    chmod -R a+rwX "$shared"
    cd "$shared" || return
}

# fix_as GROUPS: as user 4001 of group 4001, who is also in GROUPS.
fix_as() {
    setpriv --reuid=4001 --regid=4001 --groups="$1" ./jobcheck --rules=rules.yaml --fix job.sh
}

declines() {
    assert_output "job.sh: error: cannot be repaired: $1"
    grep -q -e -t=10 job.sh
    refute compgen -G 'job.sh.*'
}

@test "a repair that may change what a job does needs --unsafe-fixes" {
    printf '#!/bin/bash\n#BATCH -n 4\n#SBATCH -t=10 -exclusive\nsrun ./a\n' >job.sh
    run -0 --separate-stderr jobcheck --fix --format=json job.sh
    assert_equal "$(sed -n 2,3p job.sh)" $'#BATCH -n 4\n#SBATCH -t 10 -exclusive'
    [[ $stderr == *'left out 2 repairs that may change what the job does; see --diff --unsafe'* ]]
    assert_equal "$(jq -c '[.files[0].findings[].fix.unsafe]' <<<"$output")" '[true,true]'
    run -0 jobcheck --fix --unsafe-fixes --strict job.sh
    assert_equal "$(sed -n 2,3p job.sh)" $'#SBATCH -n 4\n#SBATCH -t 10 --exclusive'
    run -2 jobcheck --unsafe-fixes job.sh
}

@test "a log stays in a folder that the job may be using" {
    write_job '-o $USER/log' '-e=/logs/errors'
    mkdir '$USER'
    run -0 --separate-stderr jobcheck --diff job.sh
    assert_output ''
    rmdir '$USER'
    run -0 --separate-stderr jobcheck --diff job.sh
    assert_line '+#SBATCH -o %u/log'
}

@test "srun is never given a --cpus-per-task that could change its tasks" {
    local job
    for job in '-n1 -c4|srun -n 4 ./a' '--exclusive -c4|srun ./a' '-c4|srun ./a' \
        '-n2 -c4|srun $COMMAND' '-n2 -c4 -O|srun ./a' '-n2 -c4|SLURM_NTASKS=8 srun ./a'; do
        printf '#!/bin/bash\n#SBATCH %s\n%s\n' "${job%|*}" "${job#*|}" >job.sh
        run -0 --separate-stderr jobcheck --slurm-version=22.05 --diff --unsafe-fixes job.sh
        assert_output ''
        [[ $stderr == *'[srun-ignores-cpus]'*'Give srun both --ntasks and --cpus-per-task'* ]]
    done
}

@test "a file that is no script is not touched" {
    local text
    for text in 'a,b\r\n1,2\r\n' '\xef\xbb\xbfa,b\r\n' '# Notes\r\n\r\nText\r\n' '!/bin/keep\n'; do
        printf '%b' "$text" | tee data.csv >original
        run -1 jobcheck --fix --unsafe-fixes data.csv
        cmp data.csv original
    done
    printf '#SBATCH -t 10\r\n./a\r\n' >job.sh
    run -1 jobcheck --fix job.sh
    assert_equal "$(<job.sh)" $'#SBATCH -t 10\n./a'
}

@test "a script keeps its group, its mode, its ACL and its extended attributes" {
    enter_shared_folder
    chown 4001:4002 job.sh
    chmod 2750 job.sh
    setfacl -m u:4003:rw job.sh
    setfattr -n user.origin -v lab job.sh
    local before
    before=$(getfacl -n job.sh && getfattr -d job.sh)
    run -0 fix_as 4002
    grep -q -e '-t 10' job.sh
    assert_equal "$(getfacl -n job.sh && getfattr -d job.sh)" "$before"
}

@test "a script does not gain its folder's default ACL" {
    setfacl -d -m u:4003:rw .
    run -0 jobcheck --fix job.sh
    assert_equal "$(getfacl --skip-base job.sh)" ''
}

@test "a script that would change hands is declined" {
    enter_shared_folder
    chown 4003:4002 job.sh
    run -2 fix_as 4002
    declines 'it belongs to another user, and would become yours'
    chown 4001:4002 job.sh
    run -2 fix_as 4001
    declines 'it would lose its group, which you are not in'
}

@test "a read-only script, or one with hard links, is declined" {
    chmod a-w job.sh
    run -2 jobcheck --fix job.sh
    declines 'it is read-only'
    chmod u+w job.sh
    ln job.sh other.sh
    run -2 jobcheck --fix job.sh
    declines 'it has other hard links, which would keep the old text'
}
