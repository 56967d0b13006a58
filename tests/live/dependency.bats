#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck and the controller, on the syntax of --dependency.
# shellcheck disable=SC2016 # a directive leaves $ID as it is

load helpers

setup_file() { start_cluster --no-slurmd; }
teardown_file() { stop_cluster; }

@test "jobcheck refuses the dependencies that the controller refuses, and no others" {
    as user1 sbatch --array=1-5 --wrap=true
    cat >"$CLUSTER/home/user1/compare" <<'END'
release=$(sbatch --version | cut -d' ' -f2)
for dependency; do
    sbatch --test-only --dependency="$dependency" --wrap=true 2>said
    slurm=$(grep -c 'Job dependency problem' said)
    jobcheck --slurm-version="$release" -- --dependency="$dependency" --wrap=true &>/dev/null
    echo "slurm=$slurm jobcheck=$? $dependency"
done
END
    run -0 as user1 bash compare '' 0 00 1 1_2 '1_*' '1_[2]' '1_[2-3]' 1,1 '1?1' 1, 1:1 1x x ' ' \
        singleton SINGLETON singleton: singletons singleton,1 'singleton?1' 'singleton?1,1' \
        'singleton(unfulfilled)' 1,singleton 1,afterok:1 afterok:1,1 'afterok:1?1' afterok \
        {after,afterany,afterok,afternotok,aftercorr,afterburstbuffer,AfterOK,afterfail,ok,}:{,1} \
        afterok:{0,x,'$ID',' 1','1 ',+1,1:,1:1,1::1,1\,,1\,1:1,1.server,1\;1,'1 afterok:1',,1} \
        afterany:{1_,1_x,1_2,'1_*','1_[1-3]','1_[1,3]:1','1_[]','1_[1','1_[1-3]+5',-1,4294967296} \
        after:{1+5,1+,1+0,1+-1,1+5x,1+5:1+6,'1(unfulfilled)','1(x','1(x)y','1(x),after:1(x)'} \
        afterok:1{\,,\?}afterany:1{,\,singleton,\?singleton,\?} afterok=1 ,afterok:1
    assert_line 'slurm=1 jobcheck=1 afterok:'
    assert_line 'slurm=0 jobcheck=0 afterok:1'
    refute_line --regexp '^slurm=(0 jobcheck=[^0]|1 jobcheck=[^1])'
}
