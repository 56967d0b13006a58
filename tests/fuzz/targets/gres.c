/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A list of generic resources, in a job's, a node's and the controller's spelling. */
#include "lib/syntax/gres.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_gres_list list;
    jc_gres_parse(arena, jc_gres_from_tres(arena, input.bytes), &list);
    if (!jc_gres_parse_node(arena, input.bytes, &list))
        jc_gres_spell(arena, list);
    if (!jc_gres_parse(arena, input.bytes, &list))
        REQUIRE(jc_gres_count(list, "gpu", NULL) >= 0 &&
                !jc_gres_spell(arena, list) == !list.count);
}
