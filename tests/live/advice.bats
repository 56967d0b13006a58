#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The plugin gives only the advice that the site asks it to.

load helpers
load plugin

setup_file() {
    cat >"$BATS_FILE_TMPDIR/rules.yaml" <<'YAML'
version: 1
rewrites:
  - {id: mark, set: {comment: seen}, quiet: true}
checks:
  - {use: max-running, limit: 5}
advice:
  - {use: no-tmp, plugin: true}
  - {use: checkpoint-signal, plugin: true}
  - use: login-shell
YAML
    start_cluster --no-slurmd --rules "$BATS_FILE_TMPDIR/rules.yaml"
}

teardown_file() { stop_cluster; }

@test "sbatch shows the advice that is marked for the plugin, and takes the job" {
    printf '#!/bin/bash\n#SBATCH --time=24:00\ncd /tmp\n' >"$CLUSTER/home/user1/job.sh"
    run -0 as user1 sbatch job.sh
    assert_line 'sbatch: [no-tmp] Line 3: Jobs must not keep scratch files in /tmp.'
    assert_line --partial 'Submitted batch job'
    assert_equal "$(grep -c '\[' <<<"$output")" 1
}

@test "advice on options sees the command line" {
    run -0 as user1 sbatch --time=2-0 --wrap=true
    assert_line 'sbatch: [checkpoint-signal] The job may run for 48 hours, and gets no warning of its end.'
    run -0 as user1 sbatch --time=2-0 --signal=B:USR1@60 --wrap=true
    assert_output --regexp '^Submitted batch job [0-9]+$'
}

@test "advice that fails changes nothing" {
    { echo '#!/bin/bash' && yes '#PBS -N name' | head -n 1001; } >"$CLUSTER/home/user1/job.sh"
    run -0 as user1 sbatch --time=10 job.sh
    assert controller_logged 'jobcheck: no advice for uid=61001'
    assert_equal "$(shown "${output##* }" Comment) $(shown "${output##* }" Licenses)" "seen jobcheck_1"
}
