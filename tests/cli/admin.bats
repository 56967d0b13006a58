#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck-admin, on files alone.
# shellcheck disable=SC2154 # helpers.bash sets $top, bats sets $stderr

load helpers
load ../../scripts/lib/cluster-release.sh

setup() {
    # The first licence to be lent stands where that release begins to search.
    pool=jobcheck_2:5,jobcheck_1:5
    ! SLURM_PREFIX=${SLURM_PREFIX:-/usr} slurm_since 25.05 || pool=jobcheck_1:5,jobcheck_2:5
    enter_sandbox
    printf 'version: 1\n' >none.yaml
    printf 'version: 1\nchecks: [{use: max-running, limit: 5, users: 2}]\n' >capped.yaml
}

@test "--help lists the verbs, and each verb has its own help with an example" {
    run -0 jobcheck-admin --help
    local help=$output verb
    for verb in validate slurm-conf; do
        assert_regex "$help" "  $verb  "
        run -0 jobcheck-admin "$verb" --help
        assert_line --index 0 --partial "Usage: jobcheck-admin $verb"
        assert_line "Example:"
    done
}

@test "--version prints the name and the version" {
    run -0 jobcheck-admin --version
    assert_output --regexp '^jobcheck-admin [0-9]+\.[0-9]+'
}

@test "a wrong command line exits 2 and says what was meant" {
    local arguments message words
    while IFS='|' read -r arguments message; do
        read -ra words <<<"$arguments"
        run -2 --separate-stderr jobcheck-admin "${words[@]}"
        refute_output
        assert_regex "$stderr" "$message"$'.*\n'"Try 'jobcheck-admin.* --help'"
    done <<'EOF'
|expected a verb: validate
valdiate|unknown verb 'valdiate'; did you mean 'validate'
--version=1|the option '--version' takes no value
validate|expected one rule file
validate a b|expected one rule file
validate -xh|unknown option '-x'
slurm-conf --rlues=x|unknown option '--rlues'; did you mean '--rules'
slurm-conf --rules|the option '--rules' needs a value
slurm-conf none.yaml|unexpected 'none.yaml'; name a rule file with --rules
EOF
}

@test "output that cannot be written is an error" {
    run -2 bash -c 'jobcheck-admin slurm-conf --rules capped.yaml >/dev/full'
    assert_output "jobcheck-admin: cannot write the output: No space left on device"
}

@test "validate takes every ready rule file without a warning" {
    local file
    for file in "$top"/rules/*.yaml; do
        [[ $file != *.cluster.yaml && $file != *.test.yaml ]] || continue
        run -0 --separate-stderr jobcheck-admin validate "$file"
        assert_output --partial "$file: valid, with "
        assert_equal "$stderr" ""
    done
}

@test "validate shows a mistake with its place, its cause and a caret" {
    printf 'version: 1\r\nchecks:\r\n  - {hint: ñ, use: max-time, limit: 4G}\r\n' >bad.yaml
    run -1 --separate-stderr jobcheck-admin validate bad.yaml
    refute_output
    assert_equal "$stderr" "\
bad.yaml:3:37: error: 'limit' takes a time such as 90min, 72h, 3d or 72:00:00, not '4G'
    3 |   - {hint: ñ, use: max-time, limit: 4G}
      |                                     ^"
}

@test "validate points into the cluster file when the mistake is there" {
    printf 'version: 1\nnodes:\n  n1: {cpu: 4}\n' >lab.yaml
    printf 'version: 1\ncluster: lab.yaml\n' >rules.yaml
    run -1 jobcheck-admin validate rules.yaml
    assert_line "lab.yaml:3:8: error: unknown key 'cpu'; did you mean 'cpus'?"
    assert_line "    3 |   n1: {cpu: 4}"
}

@test "validate shows part of a long line, with control characters escaped" {
    printf 'version: 1\nhelp: %0500d\033[2J%0500d\n' 0 0 >bad.yaml
    run -1 jobcheck-admin validate bad.yaml
    assert_line --index 1 --regexp '^    2 \| \.\.\.0{100}\\x1b\[2J0+\.\.\.$'
    assert_line --index 2 --regexp '^      \|  {103}\^$'
}

@test "validate names a file that it cannot read" {
    run -1 jobcheck-admin validate missing.yaml
    assert_output "missing.yaml: error: cannot be read: No such file or directory"
}

@test "errors are coloured on a terminal, unless NO_COLOR is set" {
    TERM=xterm run -1 script -qec 'jobcheck-admin validate missing.yaml' /dev/null </dev/null
    assert_output --partial $'\033[1;31merror:'
    NO_COLOR=1 TERM=xterm run -1 script -qec 'jobcheck-admin validate missing.yaml' /dev/null </dev/null
    refute_output --partial $'\033'
}

@test "validate warns where fewest-nodes knows no network speed" {
    printf 'version: 1\nrewrites:\n  - use: fewest-nodes\n' >rules.yaml
    run -0 jobcheck-admin validate rules.yaml
    assert_line --regexp '^rules.yaml:3:[0-9]+: warning: fewest-nodes does nothing, because no network'

    cat >>rules.yaml <<'EOF'
network: {a: 1Gbit}
cluster:
  nodes:
    n1: {cpus: 1, memory: 1G}
    n2: {cpus: 1, memory: 1G, network: 100Gbit}
  partitions: {a: {nodes: n1}, b: {nodes: n1}, c: {nodes: n2}}
EOF
    run -0 jobcheck-admin validate rules.yaml
    assert_output --partial "fewest-nodes does nothing in b, because"
}

@test "slurm-conf prints the plugin, and a pool only for max-running" {
    run -0 jobcheck-admin slurm-conf --rules none.yaml
    assert_output "JobSubmitPlugins=jobcheck"
    run -0 jobcheck-admin slurm-conf --rules capped.yaml
    assert_output "JobSubmitPlugins=jobcheck"$'\n'"Licenses=$pool"
}

@test "slurm-conf keeps the site's values however slurm.conf spells them" {
    mkdir conf.d
    cat >slurm.conf <<'EOF'
ClusterName=Lab Licenses=replaced:1
include conf.d/%c.conf # one file a cluster
#JobSubmitPlugins=commented
NodeName=n1 Reason="was JobSubmitPlugins=quoted"
EOF
    printf 'Include more.conf\r\nSlurmUser=slurm jobsubmitplugins = "lua"\r\n' >conf.d/lab.conf
    cat >conf.d/more.conf <<'EOF'
LICENSES=matlab:2,\ # the next line goes on
jobcheck_7:9;c\#:1,jobcheck_extra # Licenses=commented
EOF
    run -0 --separate-stderr jobcheck-admin slurm-conf --rules capped.yaml
    assert_regex "$stderr" "more.conf:.*: warning: the new line drops jobcheck_7, and jobs that"
    assert_output "JobSubmitPlugins=lua,jobcheck"$'\n'"Licenses=matlab:2,c\\#:1,jobcheck_extra,$pool"
}

@test "slurm-conf finds what an included file includes beside slurm.conf, as Slurm does from 23.02" {
    mkdir conf.d
    echo "Include conf.d/all.conf" >slurm.conf
    echo "Include conf.d/plugins.conf" >conf.d/all.conf
    echo "JobSubmitPlugins=lua" >conf.d/plugins.conf
    run -0 jobcheck-admin slurm-conf --rules none.yaml
    assert_output "JobSubmitPlugins=lua,jobcheck"
}

@test "slurm-conf changes nothing the second time" {
    printf 'JobSubmitPlugins=jobcheck,throttle\nLicenses=matlab:2\n' >slurm.conf
    jobcheck-admin slurm-conf --rules capped.yaml >first
    cp first slurm.conf
    run -0 jobcheck-admin slurm-conf --rules capped.yaml
    assert_output "$(cat first)"
    assert_line "JobSubmitPlugins=jobcheck,throttle"
}

@test "slurm-conf puts rules that only audit before a Lua filter, and others after it" {
    printf 'version: 1\nmode: audit\nchecks: [use: time-required]\n' >audit.yaml
    for plugins in lua lua,jobcheck jobcheck,lua; do
        echo "JobSubmitPlugins=throttle,$plugins" >slurm.conf
        run -0 jobcheck-admin slurm-conf --rules audit.yaml
        assert_output "JobSubmitPlugins=throttle,jobcheck,lua"
        run -0 jobcheck-admin slurm-conf --rules capped.yaml
        assert_line "JobSubmitPlugins=throttle,lua,jobcheck"
    done
}

@test "slurm-conf prints no more licences than its release of Slurm can have" {
    sed -i 's/users: 2/users: 65534/' capped.yaml
    jobcheck-admin slurm-conf --rules capped.yaml >/dev/null
    echo Licenses=matlab:2 >slurm.conf
    if SLURM_PREFIX=${SLURM_PREFIX:-/usr} slurm_since 25.05; then
        run -1 --separate-stderr jobcheck-admin slurm-conf --rules capped.yaml
        refute_output
        assert_regex "$stderr" "'users' can be 65533 at most, not 65534"
    else
        assert_equal "$(jobcheck-admin slurm-conf --rules capped.yaml | grep -o , | wc -l)" 65534
    fi
}

@test "a pool too large for the cluster file's release does not load, and does for an older one" {
    sed -i 's/users: 2/users: 65536/' capped.yaml
    run -0 jobcheck-admin validate capped.yaml
    echo 'cluster: {slurm_version: 24.11.5, nodes: {n: {cpus: 1, memory: 1G}},
        partitions: {p: {nodes: n}}}' >>capped.yaml
    run -0 jobcheck-admin validate capped.yaml
    sed -i 's/24.11.5/25.05.0/' capped.yaml
    run -1 jobcheck-admin validate capped.yaml
    assert_output --partial "Slurm 25.05.0 can have 65534 licences"
}

@test "slurm-conf takes away a pool that the rules no longer need" {
    echo "Licenses=matlab,$pool" >slurm.conf
    run -0 jobcheck-admin slurm-conf --rules none.yaml
    assert_line "Licenses=matlab"
    echo "Licenses=$pool" >slurm.conf
    run -0 jobcheck-admin slurm-conf --rules none.yaml
    assert_line 'Licenses=""'
}

@test "slurm-conf prefers --slurm-conf to SLURM_CONF, and that to the file beside the rules" {
    local name
    for name in slurm variable option; do echo "JobSubmitPlugins=$name" >"$name.conf"; done
    export SLURM_CONF=variable.conf
    run -0 jobcheck-admin slurm-conf --rules none.yaml --slurm-conf option.conf
    assert_output "JobSubmitPlugins=option,jobcheck"
    run -0 jobcheck-admin slurm-conf --rules none.yaml
    assert_output "JobSubmitPlugins=variable,jobcheck"
}

@test "slurm-conf finds the rules in JOBCHECK_RULES, else beside slurm.conf" {
    touch slurm.conf
    SLURM_CONF=$PWD/slurm.conf run -2 jobcheck-admin slurm-conf
    assert_output --partial "no rule file was found; name one with --rules"
    cp capped.yaml jobcheck.yaml
    SLURM_CONF=$PWD/slurm.conf run -0 jobcheck-admin slurm-conf
    assert_line "Licenses=$pool"
    SLURM_CONF=$PWD/slurm.conf JOBCHECK_RULES=none.yaml run -0 jobcheck-admin slurm-conf
    assert_output "JobSubmitPlugins=jobcheck"
}

@test "slurm-conf warns when SLURM_CONF names no file" {
    SLURM_CONF=missing.conf run -0 --separate-stderr jobcheck-admin slurm-conf --rules none.yaml
    assert_output "JobSubmitPlugins=jobcheck"
    assert_regex "$stderr" "^missing.conf: warning: .* the site's own values are not kept"
}

@test "slurm-conf prints nothing when it cannot read all of slurm.conf" {
    echo "Include missing.conf" >slurm.conf
    run -1 jobcheck-admin slurm-conf --rules capped.yaml
    assert_output "missing.conf: error: cannot be read: No such file or directory"
    echo "Include slurm.conf" >slurm.conf
    run -1 --separate-stderr jobcheck-admin slurm-conf --rules capped.yaml
    refute_output
    assert_regex "$stderr" "^slurm.conf:1:1: error: too many files are included"
}
