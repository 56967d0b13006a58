/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits that slurm.conf sets on a partition's jobs. Unless EnforcePartLimits is set, Slurm
 * accepts a job that breaks one and leaves it pending.
 *
 * Each test returns false, and fills `obstacle`, if the job breaks the limit for certain. */
#ifndef JC_PLACE_LIMITS_H
#define JC_PLACE_LIMITS_H

#include "lib/cluster/limits.h"
#include "lib/place/demand.h"

/* Also narrows the demand's range of nodes to the partition's. */
bool jc_within_node_limits(struct jc_demand *demand, const struct jc_limits *limits,
                           struct jc_obstacle *obstacle);

/* Call it before the range of nodes is narrowed. */
bool jc_within_memory_limit(struct jc_demand *demand, struct jc_obstacle *obstacle);

bool jc_within_time_limit(const struct jc_limits *limits, const struct jc_request *request,
                          struct jc_obstacle *obstacle);

#endif
