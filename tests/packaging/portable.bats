#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What scripts/portable writes, in a root that has nothing but a C library.

# shellcheck source=tests/packaging/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

setup_file() {
    "$top/scripts/portable" >/dev/null
}

setup() {
    portable=$JOBCHECK_BUILD/portable/jobcheck root=$BATS_TEST_TMPDIR/root
    # The oldest C library that it is meant for, which the compiler brought along.
    local old=$cache/portable/x86_64-conda-linux-gnu/sysroot/lib64
    mkdir -p "$root"/{etc,lib64}
    cp --dereference "$old"/{ld-linux-x86-64.so.2,libc.so.6,libpthread.so.0} "$root/lib64"
    cp "$portable" "$top"/rules/centre.cluster.yaml "$root"
}

@test "it needs nothing but glibc 2.17" {
    run objdump --private-headers "$portable"
    assert_equal "$(awk '$1 == "NEEDED" { print $2 }' <<<"$output" | grep -v '^ld-' | sort | xargs)" \
        'libc.so.6 libpthread.so.0'
    assert_regex "$(grep -oP 'GLIBC_\K[0-9.]+' <<<"$output" | sort -V | tail -n 1)" '^2\.1[0-7]$'
}

@test "it gives the same JSON as the usual build" {
    local options=(--cluster=centre.cluster.yaml --user=user1 --show --format=json -- --qos=dev -t 31 '--wrap=é')
    run -1 as_root chroot "$root" /jobcheck "${options[@]}"
    assert_output --partial 'QOS dev allows 30 minutes'
    assert_equal "$(jq 'del(.. | .work_dir?)' <<<"$output")" \
        "$(cd "$root" && "$JOBCHECK_BUILD/jobcheck" "${options[@]}" | jq 'del(.. | .work_dir?)')"
}

@test "it knows a user whom only a module of the name service knows" {
    "$cache/portable/bin/x86_64-conda-linux-gnu-gcc" -shared -fPIC -o "$root/lib64/libnss_directory.so.2" \
        "$BATS_TEST_DIRNAME/directory.c"
    echo '{version: 1, checks: [{id: who, require: "false", message: "{user.name} is {user.uid}."}]}' >"$root/rules.yaml"
    run -2 as_root chroot "$root" /jobcheck --rules=rules.yaml --user=remote -- --wrap=true
    echo 'passwd: directory' >"$root/etc/nsswitch.conf"
    run -1 as_root chroot "$root" /jobcheck --rules=rules.yaml --user=remote -- --wrap=true
    assert_output --partial 'remote is 70000'
}
