/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs Slurm's commands, side by side and without a shell. */
#ifndef JC_JOBCHECK_LIVE_ASK_H
#define JC_JOBCHECK_LIVE_ASK_H
#include "lib/live/live.h"

/* What the cluster that they reach says within `seconds`. `questions` needs no `end_of_job`. Fails
 * like jc_live_read(). */
struct jc_live *jc_ask_cluster(struct jc_arena *arena, struct jc_questions questions,
                               bool is_other_user, int seconds);

#endif
