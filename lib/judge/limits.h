/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out the limits that bind a job in a partition. */
#ifndef JC_JUDGE_LIMITS_H
#define JC_JUDGE_LIMITS_H

#include "lib/cluster/limits.h"
#include "lib/job/request.h"
#include "lib/judge/facts.h"

/* `partition` may be NULL. */
const struct jc_limits *jc_limits_resolve(struct jc_arena *arena, const struct jc_facts *facts,
                                          const struct jc_partition *partition,
                                          const struct jc_request *request);

#endif
