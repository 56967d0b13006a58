/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the fuzz targets share. A target is a file in targets/ that defines fuzz(). Each line of
 * seeds/NAME is an input to start from, in which \n stands for a newline. scripts/fuzz runs them.
 */
#ifndef JC_FUZZ_HARNESS_H
#define JC_FUZZ_HARNESS_H

#include "lib/base/file.h"
#include "lib/judge/evaluate.h"

/* Runs inside jc_try(), and may fail. `input` can also be opened by its path. */
void fuzz(struct jc_arena *arena, struct jc_file input);

/* Reports the input as a crash unless `condition` holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : broken(#condition))
_Noreturn void broken(const char *condition);

/* rules/gigabit.yaml, loaded once. */
const struct jc_policy *shipped_policy(void);

/* Judges `request` as a new job and as an update, and checks what holds for any verdict. */
void judge_request(struct jc_arena *arena, const struct jc_policy *policy,
                   const struct jc_request *request);

/* Judges the sample under one check, which is `keys` with `input` as the value of the last. */
void judge_under_check(struct jc_arena *arena, const char *keys, struct jc_file input);

/* A job of 40 tasks, with a GPU on each node. */
struct jc_request sample_request(void);

#endif
