/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a partition takes a job, apart from the job's size. */
#ifndef JC_JUDGE_PARTITION_ACCESS_H
#define JC_JUDGE_PARTITION_ACCESS_H

#include "lib/judge/limits.h"
#include "lib/place/obstacle.h"

/* True only if it is certain that the user may send this job there, and the partition is one to
 * suggest: open and not hidden. */
bool jc_may_suggest(const struct jc_facts *facts, const struct jc_partition *partition,
                    const struct jc_request *request);

/* Each of these is false, with `obstacle` filled, only if it is certain that the job never starts.
 * The facts must hold a cluster. */

/* Looks at the partition's state, and at whom it is for. */
bool jc_may_use(const struct jc_facts *facts, const struct jc_partition *partition,
                const struct jc_request *request, struct jc_obstacle *obstacle);

/* A first partition that is not for the user can keep the job out of the rest of its list. */
bool jc_may_head_list(const struct jc_facts *facts, const struct jc_partition *partition,
                      const struct jc_request *request, struct jc_obstacle *obstacle);

/* jc_may_use(), and the partition's limit on time. */
bool jc_admits(const struct jc_facts *facts, const struct jc_limits *limits,
               const struct jc_request *request, struct jc_obstacle *obstacle);

bool jc_within_array_limit(struct jc_arena *arena, const struct jc_facts *facts,
                           const struct jc_request *request, struct jc_obstacle *obstacle);

#endif
