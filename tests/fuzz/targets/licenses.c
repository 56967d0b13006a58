/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A list of licences. */
#include "lib/syntax/licenses.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_license_list list;
    if (!jc_licenses_parse(arena, input.bytes, &list))
        REQUIRE(!jc_licenses_spell(arena, list) == !list.count);
}
