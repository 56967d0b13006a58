/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A message template, compiled and rendered. */
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    judge_under_check(arena, "require: job.time < 1min, message", input);
}
