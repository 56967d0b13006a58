/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What fits-cluster and fits-account share. */
#ifndef JC_RULES_MISFIT_H
#define JC_RULES_MISFIT_H

#include "lib/judge/eval_ctx.h"
#include "lib/place/explain.h"

/* Whatever bears on whether a job starts. */
#define JC_FIT_FIELDS                                                                              \
    (JC_SHAPE_FIELDS | JC_BIT(ACCOUNT) | JC_BIT(TIME) | JC_BIT(TIME_MIN) | JC_BIT(LICENSES))

/* Whether a partition bars the job's account or QOS. */
bool jc_bars_account(const struct jc_obstacle *obstacle);

/* Refuses the job for `misfit`, with offers. If there is a `chance`, a sentence on how the job
 * might run all the same, it only warns. */
void jc_report_misfit(struct jc_eval_ctx *eval, const struct jc_misfit *misfit, const char *chance);

/* Such a sentence if another cluster of a federation may run the job, or NULL. */
const char *jc_federation_chance(const struct jc_eval_ctx *eval);

#endif
