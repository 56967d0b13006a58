#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Whatever a script holds, jobcheck gives findings or a clear error, in output that can be parsed.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers

# Prints its first argument, with escapes, then the second over and over up to 200 kB.
repeated() {
    printf '%b' "$1"
    local text
    printf -v text '%b' "$2"
    TEXT=$text awk 'BEGIN { for (n = 0; n < 200000; n += length(ENVIRON["TEXT"]))
        printf "%s", ENVIRON["TEXT"] }'
}

# Prints the same 50,000 bytes for the same seed, none of them below the second argument.
noise() {
    awk -v seed="$1" -v least="$2" 'BEGIN { srand(seed)
        for (i = 0; i < 50000; i++) printf "%c", least + int(rand() * (256 - least)) }'
}

# shellcheck disable=SC2016 # the scripts hold shell syntax
setup_file() {
    export LC_ALL=C
    cd "$BATS_FILE_TMPDIR" || return
    local header='#!/bin/bash\n#SBATCH ' count=0 text
    for text in '--x ' '-t=1 ' '\xc2\xa0' '\xe2\x80\x9c ' '\xe2\x80\x93n ' '"' '\x5c' '\xff\x1b[2J ' \
        '\xed\xa0\x80' '-o $A ' '\r\n' '\n#SBATCH hetjob' '\n# SBATCH -t 1' '\n#PBS -l a=,'; do
        count=$((count + 1))
        repeated "$header" "$text" >"$count.sh"
    done
    for text in '$(' '${' '`' '<<E ' 'cat <<E\n' '\n#SBATCH -t 1' 'mpirun -np 9 a; ' '\xf4\x90'; do
        count=$((count + 1))
        repeated "$header-t 1\ndate\n" "$text" >"$count.sh"
    done
    noise 1 0 >noise.sh
    { printf '%b' "$header" && noise 2 1; } >noisy-header.sh
    noise 3 1 | sed '1s|^|#!/bin/sh\n|; s/^/#SBATCH -J /' >noisy-directives.sh
    printf '#!/bin/sh\n#SBATCH --\xe2\x80' >$'cut \xff"\n.sh'
    : >empty.sh
}

setup() {
    enter_sandbox
    export JOBCHECK_RULES=$top/rules/pluton.yaml
    cp "$BATS_FILE_TMPDIR"/*.sh .
    scripts=(*.sh)
}

# Runs jobcheck into the file "out", which must be valid UTF-8 with no control character.
check() {
    local status=0
    jobcheck "$@" >out 2>errors || status=$?
    [ "$status" = 1 ] || [ "$status" = 2 ]
    run ! grep -e Sanitizer -e 'runtime error' errors
    iconv -f UTF-8 -t UTF-8 out >/dev/null
    [ "$(tr -d '\n\40-\377' <out | wc -c)" = 0 ]
}

@test "JSON has a verdict for every script, and a cause for each that is not accepted" {
    check --format=json "${scripts[@]}"
    [ "$(jq '.files | length' out)" = "${#scripts[@]}" ]
    jq -e 'all(.files[]; .verdict == "accept" or .error or (.findings | length > 0))' out
}

@test "SARIF stays valid" {
    check --format=sarif "${scripts[@]}"
    jq -e '.runs[0].results | length > 0 and all(.[]; .ruleId and .message.text)' out
}

@test "text is safe for a terminal" {
    check "${scripts[@]}"
    check --format=gcc "${scripts[@]}"
    grep -q '^empty.sh:1:1: error: The script is empty' out
}

@test "--fix leaves nothing more to repair" {
    check --fix "${scripts[@]}"
    cksum "${scripts[@]}" >before
    check --fix "${scripts[@]}"
    cksum "${scripts[@]}" | cmp - before
}

@test "endless input, a folder and a missing file do not stop the next script" {
    check --format=json /dev/zero - . missing empty.sh < <(yes)
    diff - <(jq -r '.files[] | .error // .findings[0].id' out) <<'END'
cannot be read: it is over the limit of 16 MiB
cannot be read: it is over the limit of 16 MiB
cannot be read: Is a directory
cannot be read: No such file or directory
empty-script
END
}

@test "a script that would take too much time or memory is an error in its place" {
    { repeated '#!/bin/sh\n#SBATCH -J ' x && echo && yes '#SBATCH hetjob' | head -n 1000; } >parts.sh
    { printf '#!/bin/sh\n#SBATCH' && yes ' -H' | head -n 3000000 | tr -d '\n'; } >words.sh
    check --format=json parts.sh words.sh empty.sh
    diff - <(jq -r '.files[] | .error // .findings[0].id' out) <<'END'
cannot be checked: it is over the limit of 16 MiB for a value in all its heterogeneous parts
cannot be checked: it is over the limit of 100000 words in directives
empty-script
END
}
