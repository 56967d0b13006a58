#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Samples of scripts/fit-experiment. tests/unit/place/centres.c replays whole recordings.

load helpers

teardown() { stop_cluster; }

CENTRES=$TOP/tests/clusters

@test "on a centre with budgets, the plugin, jobcheck and --why agree with Slurm, and every offer starts" {
    run -0 "$TOP/scripts/fit-experiment" --seed 1 --count 16 --clusters 2 --offers --why \
        --accounts "$CENTRES/national.accounts" "$CENTRES/national.conf"
    assert_line --regexp '^of [1-9][0-9]* that ran, 0 refused; .* ([1-9][0-9]*) of \1 offers ran$'
    assert_line --regexp '^--why was right of ([1-9][0-9]*) of \1, and said never of 0 that ran'
}

# If this job is updated while it waits, 24.11 cuts it to 6 tasks and starts it.
@test "the experiment leaves a waiting job as it was submitted" {
    echo 'user1 -t 10 -p batch,large -N 1 --ntasks-per-node=6 -n 12' >"$BATS_TEST_TMPDIR/requests"
    run "$TOP/scripts/fit-experiment" --clusters 1 --requests "$BATS_TEST_TMPDIR/requests" "$CENTRES/whole.conf"
    assert_line --regexp '^of [01] that ran, 0 refused'
}

# none_is_called_never SHAPE: of the jobs on standard input, those that run are made to wait.
none_is_called_never() {
    sed 's/^/user1 -t 10 /' >"$BATS_TEST_TMPDIR/requests"
    run "$TOP/scripts/fit-experiment" --clusters 1 --why --requests "$BATS_TEST_TMPDIR/requests" "$CENTRES/$1.conf"
    assert_line --regexp '^--why was right of [1-9].* and said never of 0 that ran'
}

@test "--why allows for CPUs that Slurm has changed in a waiting job" {
    none_is_called_never threads <<'END'
-p all,capped -N 1 --ntasks-per-node=4 --mem-per-cpu=8001
-p all,capped --mem=256000
-p bigmem,capped -c 3 --ntasks-per-node=1 --mem=96001
-p all -N 3-6 -c 16 --ntasks-per-node=2
-p bigmem -N 1 --overcommit --ntasks-per-socket=4 --mem=128000 -C new
END
    none_is_called_never sites/farmshare <<'END'
-c 11 -n 63 --ntasks-per-socket=8 --mem=191000
-n 1
END
}

@test "--why allows for what squeue leaves out of a job with GPUs" {
    none_is_called_never sites/kosmos <<'END'
-p rtx2080ti_sm -N 1 -c 1 -n 4 --gres=gpu:2 --mem-per-gpu=5825
-p rtx2080ti -c 1 --ntasks-per-node=20 --gpus=8 --mem-per-cpu=12493
END
    none_is_called_never gpus <<'END'
-p train,main -N 1 --ntasks-per-socket=12 --gpus=2 --cpus-per-gpu=1
-p main --gpus=t4:1 --ntasks-per-gpu=3 --cpus-per-gpu=2
-p main -N 1 -n 7 --gpus=4 --mem-per-gpu=64001
-n 1
END
}

@test "--why gives no command that an option hidden from squeue would defeat" {
    echo 'user1 -t 10 -p debug -c 7 --gpus=2 --ntasks-per-gpu=4 --mem=128001' >"$BATS_TEST_TMPDIR/requests"
    run "$TOP/scripts/fit-experiment" --clusters 1 --why --requests "$BATS_TEST_TMPDIR/requests" "$CENTRES/gpus.conf"
    assert_line --regexp '^of 0 that ran, 0 refused; of 1 others, 1 caught'
    refute_line --partial 'the command does not start it'
}

@test "a job that ran as it was typed also runs after the rewrites" {
    local user options rewritten=0 rule_file=$BATS_TEST_TMPDIR/rules.yaml
    sed '/^cluster:/d; s/^rewrites:/network: 1Gbit\n&\n  - use: fewest-nodes/' "$RULES/centre.yaml" >"$rule_file"
    start_cluster --rules "$rule_file" --shape "$CENTRES/university.conf" --accounts "$CENTRES/university.accounts"
    while ((rewritten < 8)) && read -r _ user options; do
        # shellcheck disable=SC2086 # one word an option
        [[ $(as "$user" sbatch --test-only $options --wrap=true 2>&1 </dev/null) == *'[fewest-nodes] Keeping'* ]] || continue
        # shellcheck disable=SC2086
        as "$user" sbatch --wait --output=/dev/null $options --wrap=true </dev/null
        ((++rewritten))
    done < <(grep '^runs.*--ntasks=' "$TOP/tests/data/centres/22.05/university.tsv")
    assert [ "$rewritten" -ge 3 ]
}
