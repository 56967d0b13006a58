#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck-admin import, as far as it gets with no controller. The rest is in tests/live.
# shellcheck disable=SC2154 # helpers.bash sets $top, bats sets $stderr

load helpers

setup() {
    enter_sandbox
    good=$top/tests/data/hwloc/gigabit.xml
    export SLURM_CONF=$PWD/slurm.conf
    mkdir out
    echo old >out/cluster.yaml
}

# fails STATUS MESSAGE [OPTION]...: with that message, and with nothing written.
fails() {
    run "-$1" --separate-stderr jobcheck-admin import --output out/cluster.yaml "${@:3}"
    assert_output ''
    [[ $stderr == *"$2"* ]] || fail "expected '$2' in: $stderr"
    assert_equal "$(cat out/*)" old
}

@test "import --help has an example" {
    run -0 jobcheck-admin import --help
    assert_line "Example:"
}

@test "a mistake on the command line is explained" {
    fails 2 "unexpected 'x.yaml'; name the file to write with --output" x.yaml
    fails 2 "expected NODES=FILE.xml, or NODES alone for this machine" --hwloc =n.xml
    fails 2 "expected NODES=FILE.xml" --hwloc n1=
    fails 2 "--hwloc 'n[2-1]=n.xml': a range ends before it starts" --hwloc 'n[2-1]=n.xml'
    fails 2 "--timeout takes seconds from 1 to 3600, not '0'" --timeout 0
}

@test "a slurm.conf that is missing or wrong is an error" {
    fails 1 "slurm.conf: error: \$SLURM_CONF names no file"
    echo 'NoSuchKey=1' >slurm.conf
    fails 1 "Slurm's library gave up; check that 'sinfo' works here"
}

@test "bad XML is an error that names the file and says how to make a good one" {
    : >empty.xml
    echo 'Machine (64GB total)' >text.xml
    echo '<?xml version="1.0"?><html></html>' >other.xml
    head -c 3000 "$good" >cut.xml
    sed 's/ complete_cpuset="[^"]*"//' "$good" >setless.xml
    sed 's/type="Core"/type="Kernel"/' "$good" >unknown.xml
    for file in *.xml; do
        fails 1 "$file: error: hwloc cannot read this; write it on the node with 'lstopo" \
            --hwloc "n1=$good" --hwloc "n2=$file"
    done
    fails 1 "No such file or directory" --hwloc n1=absent.xml
}
