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

# A job that is refused makes the plugin look at the controller's nodes at once.
assert_plugin_agrees() {
    local logged file
    as user1 sbatch --test-only --nodes=999 --wrap=true 2>/dev/null || true
    logged=$(controller_log | sed -n 's/.*jobcheck: the cluster has //p' | tail -n 1)
    file=$(as user2 jobcheck-admin import)
    assert_equal "${file%%$'\n'*}" "# From \`jobcheck-admin import\`: $logged."
}
