/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's licences: whatever the user names, it ends up with only the slot that it is given. */
#include "plugin/jobs/licenses.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    const char *own = jc_own_licenses(arena, input.bytes);
    jc_slot_in(input.bytes);
    REQUIRE(jc_slot_in(own) == 0);
    REQUIRE(jc_slot_in(jc_licenses_with_slot(arena, own, 7)) == 7);
}
