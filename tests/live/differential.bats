#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Slurm's own clients and jobcheck's reader, given the same generated submissions.
# DIFFERENTIAL_COUNT and DIFFERENTIAL_SEED choose how many, and the first.

load helpers

setup_file() {
    local programs=${JOBCHECK_BUILD:-$TOP/build}/tests/differential
    start_cluster --no-slurmd --shape "$TOP/tests/clusters/gpus.conf" \
        --conf AllowSpecResourcesUsage=yes --conf CpuFreqDef=OnDemand --conf SlurmctldDebug=fatal \
        --conf SlurmctldParameters=enable_expedited_requeue
    install "$programs/compare" "$CLUSTER/bin"
    install "$programs/.libs/job_submit_witness.so" "$CLUSTER/plugins"
    install -m 644 -o slurm /dev/null "$CLUSTER/log/witness"
    echo JobSubmitPlugins=witness >>"$CLUSTER/etc/slurm.conf"
    controller restart
    # Only the clients see this, and from 24.05 they then take --resv-ports.
    echo SlurmctldParameters=enable_stepmgr >>"$CLUSTER/etc/slurm.conf"
}

teardown_file() { stop_cluster; }

# agrees CLIENT COUNT: also fails if the generator has drifted to one kind of outcome.
agrees() {
    local release accepted refused excused
    release=$(as root sbatch --version)
    run cluster exec "$CLUSTER" --user user1 -- \
        compare "$1" "${release##* }" "${DIFFERENTIAL_SEED:-1}" "$2"
    assert_success
    echo "# $1: ${lines[-1]}" >&3
    assert_output --regexp ' different=0 untried=0$'
    IFS=' =' read -r _ accepted _ refused _ excused _ <<<"${lines[-1]}"
    assert [ "$accepted" -gt $(($2 / 3)) ]
    assert [ "$refused" -gt $(($2 / 10)) ]
    assert [ "$excused" -lt $(($2 / 4)) ]
}

@test "jobcheck refuses what sbatch refuses, and otherwise reads the request that sbatch sends" {
    agrees sbatch "${DIFFERENTIAL_COUNT:-2000}"
}

@test "jobcheck reads a command line as salloc does" {
    agrees salloc 600
}

@test "jobcheck reads a command line as srun does" {
    agrees srun 600
}
