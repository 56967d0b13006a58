/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out the limits that bind a job in a partition. */
#ifndef JC_JUDGE_LIMITS_H
#define JC_JUDGE_LIMITS_H

#include "lib/cluster/limits.h"
#include "lib/job/request.h"
#include "lib/judge/facts.h"

/* `partition` may be NULL. A job that `is_queued` gets no default time. `reserved_nodes` is left to
 * the caller, since it costs more than all the rest. */
struct jc_limits *jc_limits_resolve(struct jc_arena *arena, const struct jc_facts *facts,
                                    const struct jc_partition *partition,
                                    const struct jc_request *request, bool is_queued);

/* The value for `reserved_nodes`. */
const int64_t *jc_count_reserved_nodes(struct jc_arena *arena, const struct jc_cluster *cluster,
                                       const struct jc_reservation *reservation);

#endif
