/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The budget of work for judging one job, or one part of a heterogeneous job.
 *
 * Work is counted, not timed, in the units of struct jc_placement, and it is counted whether or not
 * a result was cached. So the plugin and jobcheck run out at the same point.
 *
 * Hints stop when the budget is spent. The built-ins that may give up and accept the job,
 * fits-cluster and fewest-nodes, draw on the same budget. But each of those stops only when its own
 * work reaches the whole budget. Nothing else ever stops: the values that a site's rule reads are
 * always worked out in full. */
#ifndef JC_JUDGE_BUDGET_H
#define JC_JUDGE_BUDGET_H

#include "lib/judge/eval_ctx.h"

int64_t jc_budget(const struct jc_eval_ctx *eval);

/* What is left for hints. It may be below 0. */
int64_t jc_budget_left(const struct jc_eval_ctx *eval);

static inline bool jc_budget_remains(const struct jc_eval_ctx *eval)
{
    return jc_budget_left(eval) > 0;
}

/* Counts work that a hint is about to do. If that is more than remains, it must not be done. */
bool jc_budget_spend(const struct jc_eval_ctx *eval, int64_t work);
/* The same for one dry run. Its placements are counted separately. */
bool jc_budget_spend_on_dry_run(const struct jc_eval_ctx *eval);

/* Counts a placement that the current rule, or its hint, has looked at. Returns its work, for a
 * rule that keeps a count of its own. */
int64_t jc_budget_count(const struct jc_eval_ctx *eval, const struct jc_placement *placement);

#endif
