/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells a user how a job's past runs went, and what to ask for next time. */
#ifndef JC_HISTORY_REVIEW_H
#define JC_HISTORY_REVIEW_H

#include "lib/advice/advice.h"
#include "lib/history/runs.h"

/* Adds to `list`. `last` is from jc_read_runs(). No item has a repair, as the next run may differ
 * from the past ones. */
void jc_review_runs(struct jc_arena *arena, const struct jc_advice_case *job,
                    const struct jc_run *last, struct jc_findings *list);

#endif
