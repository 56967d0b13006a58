/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A condition of the rule language, compiled, run and explained. */
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    judge_under_check(arena, "require", input);
}
