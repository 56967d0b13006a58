#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Runs scripts before and after jobcheck --fix, for every kind of repair.
# shellcheck disable=SC2016 # the variables are for the jobs

load helpers

setup_file() {
    cat >"$BATS_FILE_TMPDIR/shape.conf" <<'END'
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
NodeName=n[1-4] CPUs=16 Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=64000 Features=fast
PartitionName=DEFAULT Nodes=n[1-4] DefMemPerCPU=100 MaxTime=2-0
PartitionName=main Default=YES
PartitionName=other
END
    start_cluster --shape "$BATS_FILE_TMPDIR/shape.conf"
    # Each task adds a line on what it was given, to `did` in the folder that the job came from.
    install -m 755 /dev/stdin "$CLUSTER/bin/work" <<'END'
#!/bin/bash
job=$(squeue --noheader --jobs="$SLURM_JOB_ID" --format='%P %l %C %D %m %f')
echo "$job ${PWD#"$SLURM_SUBMIT_DIR"} ${MARK-}" >>"$SLURM_SUBMIT_DIR/did"
END
    echo 'export MARK=profile' >"$CLUSTER/home/user1/.bash_profile"
    echo '{version: 1, advice: [{use: login-shell}]}' >"$CLUSTER/etc/login.yaml"
}

teardown_file() { stop_cluster; }

setup() {
    folder=$CLUSTER/home/user1/$BATS_TEST_NUMBER
    release=$(as root sbatch --version | cut -d' ' -f2)
    cases=0
}

teardown() { cancel_all_jobs; }

# job DIRECTIVE [COMMAND]: a script's text, with printf's escapes left in.
job() {
    printf '%s' "#!/bin/bash\\n#SBATCH $1\\n${2:-srun work}\\n"
}

# add_case repaired|kept SCRIPT [MEANT]: SCRIPT goes to the folders `before` and `after`, and --fix
# works on the second. MEANT, which goes to `meant`, is what its author should have typed.
add_case() {
    local case=$folder/$((++cases))
    mkdir -p "$case"/{before,after,meant}
    printf '%b' "$2" | tee "$case/before/job.sh" >"$case/after/job.sh"
    [[ ! ${3-} ]] || printf '%b' "$3" >"$case/meant/job.sh"
    "$CLUSTER/bin/jobcheck" --fix --slurm-version="$release" "$case/after/job.sh"
    if cmp -s "$case"/{before,after}/job.sh; then
        assert_equal "kept: $2" "$1: $2"
    else
        assert_equal "repaired: $2" "$1: $2"
    fi
}

run_cases() {
    chown -R --reference="$CLUSTER/home/user1" "$folder"
    as user1 bash -c 'for script in "$0"/*/*/job.sh; do
        cd "${script%/*}" && touch did && { sbatch job.sh >said 2>&1 || true; }
    done' "$folder"
    wait_until 120 jobs_number 0
}

# same_work FOLDER FOLDER: in every case, the two scripts ran tasks, and the same ones.
same_work() {
    local case
    for case in "$folder"/*; do
        [[ -s $case/$1/did ]] || fail "did not run: $(cat "$case/$1"/{job.sh,said})"
        assert_equal "$(cat "$case/before/job.sh" "$case/$2/did")" \
            "$(cat "$case/before/job.sh" "$case/$1/did")"
    done
}

@test "a script that could not run does what was meant" {
    local plain
    plain=$(job '-t 10')
    add_case repaired "${plain//\\n/\\r\\n}" "$plain"
    add_case repaired "${plain//\\n/\\r}" "$plain"
    add_case repaired "\\xef\\xbb\\xbf$plain" "$plain"
    add_case repaired "\\n $plain" "$plain"
    add_case repaired "# A remark\\n$plain" "$plain"
    add_case repaired "# !${plain#\#!}" "$plain"
    add_case repaired "$(job '-t\xc2\xa010 --mem=1G\xe2\x80\x8b')" "$(job '-t 10 --mem=1G')"
    add_case repaired "$(job '\xe2\x80\x93constraint=fast -t 1\xe2\x80\x9300:00')" \
        "$(job '-C fast -t 1-0')"
    add_case repaired "$(job '-J \xe2\x80\x9cocean run\xe2\x80\x9d --comment=a b')" "$(job '-J x')"
    add_case repaired "$(job '--mem=4 G --mail-type=END, FAIL')" "$(job --mem=4G)"
    add_case repaired "$(job '--partition = other -t=10')" "$(job '-p other -t 10')"
    add_case repaired "$(job 'time=5 -mem=1G')" "$(job '-t 5 --mem=1G')"
    add_case repaired "$(job '--ntask=2 --node=1 --Cpus_per_task=2')" "$(job '-n2 -N1 -c2')"
    add_case repaired "$(job '--workdir=/tmp --share')" "$(job '-D /tmp -s')"
    add_case repaired "$(job '--mem=3.5G -t 2h')" "$(job '--mem=3584M -t 120')"
    add_case repaired "$(job -partition=other)" "$(job '-p other')"
    add_case repaired "$(job -p=other)" "$(job '-p other')"
    run_cases
    assert_equal "$(cat "$folder"/*/before/did)" ''
    same_work meant after
}

@test "a script that worked does the same, with its log and its name put right" {
    add_case repaired "$(job -output=log)"
    add_case repaired "$(job '-o=log -J=ocean\xc2\xa0')"
    add_case repaired "$(job '-o \xe2\x80\x9clog\xe2\x80\x9d')"
    add_case repaired "$(job '-o $USER.log')"
    release=25.05 add_case repaired "$(job '--mail-type=BEGIN --mail-type=END')"
    run_cases
    same_work before after
    ls "$folder"/{1,2,3}/after/log "$folder/4/after/user1.log"
}

@test "a directive that Slurm ignored or misread does not start to count" {
    add_case kept '#!/bin/bash\n#BATCH -n 4\nsrun work\n'
    add_case kept '#!/bin/bash\n #SBATCH --array=1-3\nsrun work\n'
    add_case kept '#!/bin/bash\n#sbatch -p retired\nsrun work\n'
    add_case kept "$(job -exclusive)"
    add_case kept "$(job -export=NONE)"
    add_case kept "$(job '-J a\xc2\xa0-n4')"
    add_case kept "$(job '-D=/usr -o /dev/null' 'srun --chdir=. work')"
    JOBCHECK_RULES=$CLUSTER/etc/login.yaml add_case kept "$(job '-t 10')"
    run_cases
    same_work before after
}

@test "srun starts the same tasks after it is given --cpus-per-task" {
    slurm_since 23.11 && release=22.05
    add_case repaired "$(job '-n2 -c4')"
    add_case repaired "$(job '-N2 --ntasks-per-node=2 -c3' 'srun -l work')"
    add_case repaired "$(job '-n2 -c2 --mincpus=8' 'srun work & srun work; wait')"
    add_case kept "$(job '--exclusive -c4')"
    add_case kept "$(job '-c2 --mincpus=8')"
    # Later releases hand -c on to srun, so there these two never worked.
    if ! slurm_since 23.11; then
        add_case kept "$(job '-n1 -c4' 'srun -n 4 work')"
        add_case kept "$(job '-n1 -c4' 'export SLURM_NTASKS=4; srun work')"
    fi
    run_cases
    same_work before after
}
