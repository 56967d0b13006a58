/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Limits on the texts of a job, which keep the work of judging it small. They are far above real
 * use, and docs/limits.md lists them. */
#ifndef JC_JUDGE_BOUNDS_H
#define JC_JUDGE_BOUNDS_H

#include "lib/judge/verdict.h"

/* The refusal of `request`, or NULL if its texts are within bounds. On an update `stored` is the
 * job before it, and only what changes is looked at; otherwise it is NULL. */
const struct jc_verdict *jc_refuse_out_of_bounds(struct jc_arena *arena,
                                                 const struct jc_request *stored,
                                                 const struct jc_request *request);

#endif
