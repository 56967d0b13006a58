/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A time, size or speed, read and written again. */
#include "lib/base/units.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    int64_t value = 0;
    if (jc_parse_clock(input.bytes, &value))
        REQUIRE(value >= 0);
    if (jc_parse_quantity(input.bytes, JC_TIME, &value))
        REQUIRE(*jc_describe_time(arena, value) && *jc_spell_time(arena, value));
    if (jc_parse_quantity(input.bytes, JC_SIZE, &value))
        REQUIRE(*jc_describe_size(arena, value) && *jc_spell_size(arena, value));
    if (jc_parse_quantity(input.bytes, JC_SPEED, &value))
        REQUIRE(*jc_describe_speed(arena, value));
}
