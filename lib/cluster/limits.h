/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits that bind one job in one partition. Placement, hints and rewrites read these, and not
 * the partition's own numbers. lib/judge/limits.h works them out. */
#ifndef JC_CLUSTER_LIMITS_H
#define JC_CLUSTER_LIMITS_H

#include "lib/cluster/cluster.h"

struct jc_limits {
    const struct jc_partition *partition; /* NULL if it is not known, and then nothing binds */
    int64_t max_time;                     /* minutes, or JC_UNLIMITED */
    int64_t min_nodes;
    int64_t max_nodes;  /* or JC_UNLIMITED */
    bool may_be_lifted; /* by the flags of a QOS that is not known */
};

#endif
