/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An index list: the part that a hint offers has the size that was asked for. */
#include "lib/syntax/array.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_array array;
    struct jc_array part;
    if (jc_array_parse(arena, input.bytes, &array))
        return;
    REQUIRE(array.size >= 1 && array.size <= array.highest - array.lowest + 1);
    int64_t half = (array.size + 1) / 2;
    REQUIRE(!jc_array_parse(arena, jc_array_first(arena, input.bytes, half), &part));
    REQUIRE(part.size == half);
}
