#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Holds the source to docs/architecture.md.

load helpers

setup() {
    cd "$BATS_TEST_DIRNAME/../.." || return
}

# Prints the includes that point up the page's table of folders, and the files outside that table.
misplaced() {
    awk 'function rank_of(path, folder) {
            for (folder in rank) if (index(path, folder) == 1) return rank[folder]
        }
        FILENAME ~ /\.md$/ { if (/^\| `[a-z\/]+\/` \|/) rank[substr($2, 2, length($2) - 2)] = FNR; next }
        FNR == 1 && !rank_of(FILENAME) { print FILENAME ": not in the table" }
        $1 == "#include" && rank_of(substr($2, 2)) && rank_of(substr($2, 2)) < rank_of(FILENAME) {
            print FILENAME ": " $2
        }' docs/architecture.md "$@"
}

@test "includes point down the table of folders" {
    mapfile -t files < <(find lib adapter plugin cli -name '*.[ch]' -o -name '*.def')
    run -0 misplaced "${files[@]}"
    assert_output ''
}

@test "an include that points up is found, and so is a folder that the table lacks" {
    cp --parents docs/architecture.md "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR"
    mkdir -p lib/{base,new}
    echo '#include "lib/job/request.h"' | tee lib/base/a.c >lib/new/a.c
    run -0 misplaced lib/*/a.c
    assert_output $'lib/base/a.c: "lib/job/request.h"\nlib/new/a.c: not in the table'
}

@test "every source file has an SPDX line" {
    mapfile -t files < <(find lib adapter plugin cli m4/jc_* scripts tests -type f \
        ! -path 'tests/data/*' ! -path 'tests/fuzz/seeds/*' ! -name '*.txt' ! -name '*.conf' \
        ! -name '*.yaml' ! -name '*.accounts')
    run grep --files-without-match --max-count=1 'SPDX-License-Identifier: GPL-2.0-or-later' "${files[@]}"
    assert_output ''
}

@test "the library includes nothing of Slurm's, hwloc's or a JSON library's" {
    run -1 grep -rE '^#include [<"](slurm|src/|hwloc|jansson|json)' lib
}

@test "the library never ends the process or reads its environment" {
    run -1 grep -rE '\b(_?exit|abort|assert|errx?|(secure_)?getenv)\(' --include='*.[ch]' lib
}
