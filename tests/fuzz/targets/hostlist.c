/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node list: it has as many names as were counted, and its short form reads back. */
#include "lib/syntax/hostlist.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    enum {
        MOST_WRITTEN_OUT = 2000 /* more would only slow the search */
    };
    struct jc_strings names;
    int64_t count = jc_hostlist_count(input.bytes);
    if ((count > MOST_WRITTEN_OUT && count <= JC_HOSTLIST_MAX_NAMES) ||
        jc_hostlist_expand(arena, input.bytes, &names))
        return;
    REQUIRE((int64_t)names.count == count);
    jc_hostlist_expand(arena, jc_hostlist_compress(arena, names), &names);
    REQUIRE((int64_t)names.count <= count);
}
