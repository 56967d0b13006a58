/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts a case's command line through the same reader and evaluator as a real job. */
#ifndef JC_ADMIN_TEST_JUDGE_H
#define JC_ADMIN_TEST_JUDGE_H

#include "cli/admin/test/file.h"
#include "lib/judge/verdict.h"

/* The verdict on the update if the case has one, else on the job. That of a heterogeneous job has
 * every part's findings and edits, and the first part's request. Fails if Slurm's own command would
 * refuse the options, or if the job to be updated is refused. */
struct jc_verdict jc_case_judge(struct jc_arena *arena, const struct jc_policy *policy,
                                const struct jc_case *test);

/* Every finding as "[id] message hint", or "nothing". */
const char *jc_case_findings(struct jc_arena *arena, const struct jc_verdict *verdict);

#endif
