/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a partition takes a job, apart from the job's size. */
#ifndef JC_JUDGE_PARTITION_ACCESS_H
#define JC_JUDGE_PARTITION_ACCESS_H

#include "lib/judge/limits.h"
#include "lib/place/obstacle.h"

/* True only if it is certain that the user may send this job there, and the partition is one to
 * suggest: open and not hidden. */
bool jc_may_suggest(const struct jc_facts *facts, const struct jc_limits *limits,
                    const struct jc_request *request);

/* Each of these is false, with `obstacle` filled, only if it is certain that the job never starts.
 * The facts must hold a cluster. */

/* Tests the partition's state and who may use it, as _part_access_check() does. */
bool jc_may_use(const struct jc_facts *facts, const struct jc_limits *limits,
                const struct jc_request *request, struct jc_obstacle *obstacle);

/* If the user may not use the first partition of a list, _valid_job_part() in some releases stops
 * there, and the job starts in none of the others. */
bool jc_may_head_list(const struct jc_facts *facts, const struct jc_partition *partition,
                      const struct jc_request *request, struct jc_obstacle *obstacle);

/* jc_may_use(), and the partition's limit on time. */
bool jc_admits(const struct jc_facts *facts, const struct jc_limits *limits,
               const struct jc_request *request, struct jc_obstacle *obstacle);

/* Tests the highest index against MaxArraySize, as _valid_array_inx() does. */
bool jc_within_array_limit(struct jc_arena *arena, const struct jc_facts *facts,
                           const struct jc_request *request, struct jc_obstacle *obstacle);

#endif
