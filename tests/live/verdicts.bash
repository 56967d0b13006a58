# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Puts one request to sbatch, salloc, srun and jobcheck, and requires that they all agree.
#
#   refused "ID..." OPTION...    by exactly these rules
#   accepted "ID..." OPTION...   and really run, with a word from exactly these rules
#
# Afterwards, assert_told and assert_ran_on say more about the same request.

# A job reports where it ran. Of a list of partitions, Slurm puts the chosen one first.
readonly report='printenv SLURM_JOB_PARTITION SLURM_JOB_NUM_NODES | cut -d, -f1 | xargs'
readonly clients=(sbatch salloc srun)

# What salloc and srun say of any job.
chatter='^s(alloc|run): ((Granted|Pending|Relinquishing) job allocation|Waiting for resource'
chatter+='|job [0-9]+ (queued|has been allocated)|Job allocation [0-9]+ has been revoked'
chatter+='|Nodes .* are ready)'

# record NAME COMMAND...: runs it as user1, and keeps NAME.out, NAME.err and NAME.status.
record() {
    local file=$BATS_TEST_TMPDIR/$1 status=0
    as user1 "${@:2}" </dev/null >"$file.out" 2>"$file.err" || status=$?
    echo "$status" >"$file.status"
    # bats shows this only if the test fails.
    printf '$ %s\n%s\n' "${*:2}" "$(cat "$file.out" "$file.err" | uniq | cut -c -400)"
}

recorded() {
    cat "$BATS_TEST_TMPDIR/$1"
}

ids_in() {
    recorded "$1" | sed -nE 's/.*\[([a-z][a-z-]+)\].*/\1/p' | sort -u | xargs
}

record_everywhere() {
    local home=$CLUSTER/home/user1 format
    printf '#!/bin/bash -l\n#SBATCH %s\n%s\n' "$*" "$report" >"$home/job.sh"
    printf '#!/bin/bash -l\n%s\n' "$report" >"$home/bare.sh"
    record salloc salloc "$@" sh -c "$report"
    record srun srun "$@" sh -c "$report"
    # Last, so that the others do not queue behind it.
    record sbatch sbatch job.sh
    for format in text json; do
        record "script-$format" jobcheck --format="$format" job.sh
        record "options-$format" jobcheck --format="$format" bare.sh -- "$@"
    done
}

# The plugin must use the very words that jobcheck does.
assert_same_words() {
    local words client
    while read -r words; do
        for client in "${clients[@]}"; do
            [[ $(recorded "$client.err") == *"$words"* ]] || fail "$client did not say: $words"
        done
    done < <(recorded script-json.out |
        jq -r '.files[0].findings[] | select(.source == "site") | .message, .hint // empty')
}

sorted() {
    xargs -n 1 <<<"$*" | sort | xargs
}

# assert_agreement STATUS VERDICT IDS: jobcheck must also give the advice in $advice, and no other.
assert_agreement() {
    local status=$1 verdict=$2 ids way
    ids=$(sorted "$3")
    for way in "${clients[@]}"; do
        assert_equal "$way: $(recorded "$way.status") $(ids_in "$way.err")" "$way: $status $ids"
    done
    ids=$(sorted "$3" "${advice:-}")
    for way in script options; do
        assert_equal "$way: $(recorded "$way-text.status") $(ids_in "$way-text.out")" \
            "$way: $status $ids"
        assert_equal "$way: $(recorded "$way-json.status") $(recorded "$way-json.out" |
            jq -r '.files[0] | "\(.verdict) \([.findings[].id, .edits[].id] | unique | join(" "))"')" \
            "$way: $status $verdict $ids"
    done
    assert_same_words
}

refused() {
    record_everywhere "${@:2}"
    assert_agreement 1 reject "$1"
    assert_equal "$(recorded sbatch.out)" ""
    recorded script-json.out | jq -e 'all(.files[0].findings[]; .hint | length > 0)' >/dev/null ||
        fail "a finding offers no fix"
}

accepted() {
    local job
    record_everywhere "${@:2}"
    assert_agreement 0 accept "$1"
    job=$(recorded sbatch.out | grep -oE '[0-9]+$')
    wait_until 60 job_is "$job" COMPLETED
    cp "$CLUSTER/home/user1/slurm-$job.out" "$BATS_TEST_TMPDIR/sbatch.out"
    [[ ! $1 ]] || return 0
    assert_equal "$(recorded sbatch.err)" ""
    assert_equal "$(cat "$BATS_TEST_TMPDIR"/{salloc,srun}.err | grep -Ev "$chatter")" ""
    assert_equal "$(recorded script-text.out)$(recorded options-text.out)" ""
}

# assert_told TEXT...: every client said each of these.
assert_told() {
    local client text
    for client in "${clients[@]}"; do
        for text; do
            [[ $(recorded "$client.err") == *"$text"* ]] || fail "$client did not say: $text"
        done
    done
}

# assert_ran_on PARTITION NODE_COUNT: every client's job did.
assert_ran_on() {
    local client
    for client in "${clients[@]}"; do
        assert_equal "$client: $(recorded "$client.out" | sort -u)" "$client: $1 $2"
    done
}

# offered NAME: prints each --NAME=VALUE that the last request's hints offer.
offered() {
    recorded script-json.out | jq -r '.files[0].findings[].hint' |
        grep -oE -- "--$1=[[:alnum:]:-]+"
}
