/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps a rule from judging a past job if the rule reads something that sacct did not record for
 * that job. The verdict lists such a rule as unchecked. */
#ifndef JC_HISTORY_REPLAY_FILTER_H
#define JC_HISTORY_REPLAY_FILTER_H

#include "lib/history/past.h"

struct jc_replay_filter;

struct jc_replay_filter *jc_replay_filter_make(struct jc_arena *arena,
                                               const struct jc_policy *policy);

/* The policy to judge such a job with. It lasts until the next call. */
const struct jc_policy *jc_replay_filter_policy(struct jc_replay_filter *filter,
                                                struct jc_knowledge known);

#endif
