/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A constraint, matched against a node under each of its choices. */
#include "lib/syntax/features.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_features features;
    if (jc_features_parse(arena, input.bytes, &features))
        return;
    size_t choices = jc_features_choices(&features);
    REQUIRE(choices >= 1 && choices <= input.length + 1);
    for (size_t i = 0; i < choices; i++)
        jc_features_match(&features, i, jc_split(arena, "a b", " "));
}
