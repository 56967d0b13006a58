# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# What the live tests of the cluster's facts share. Load it after helpers.

# Prints the path of a rule file with fits-cluster alone.
fits_only() {
    echo '{version: 1, checks: [use: fits-cluster]}' >"$BATS_FILE_TMPDIR/fits.yaml"
    echo "$BATS_FILE_TMPDIR/fits.yaml"
}

# imported [OPTION]...: the cluster file, as a user with no privileges gets it.
imported() {
    as user2 jobcheck-admin import "$@"
}

# entry NAME <FILE: the keys of those nodes or that partition, on one line.
entry() {
    awk -v heading="  $1:" '!/^    / { inside = $0 == heading; next } inside { $1 = $1; print }' |
        paste -sd ' '
}

# logs_summary LINE: whether a job makes the plugin's newest summary that line of a cluster file.
logs_summary() {
    local logged
    as user1 sbatch --test-only --wrap=true 2>/dev/null || true
    logged=$(controller_log | sed -n 's/.*jobcheck: the cluster has //p' | tail -n 1)
    [[ $1 == "# From \`jobcheck-admin import\`: $logged." ]]
}

assert_plugin_agrees() {
    local file
    file=$(as user2 jobcheck-admin import)
    wait_until 30 logs_summary "${file%%$'\n'*}" ||
        fail "${file%%$'\n'*}"$'\n'"$(controller_log | grep 'the cluster has')"
}
