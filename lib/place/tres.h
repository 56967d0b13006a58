/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much of each trackable resource a job is charged: CPUs, memory, nodes, generic resources,
 * licences and billing. Whole cores, whole nodes and defaults count. */
#ifndef JC_PLACE_TRES_H
#define JC_PLACE_TRES_H

#include "lib/place/demand.h"

/* Which nodes the scheduler chooses, and how it spreads tasks over them, leaves a range. */
struct jc_range {
    int64_t least;
    int64_t most; /* JC_UNLIMITED if that is not known */
};

struct jc_tres_counter {
    struct jc_arena *arena;
    const struct jc_cluster *cluster;
    struct jc_demand demand;
    const struct jc_hardware **nodes; /* the kinds that the job may get */
    size_t node_count;
    int64_t named_nodes;
};

/* What select_nodes() counts once the job has that many nodes. */
struct jc_range jc_tres_allocated(const struct jc_tres_counter *counter, const char *resource,
                                  int64_t nodes);

/* What _job_create() counts from the request alone. */
struct jc_range jc_tres_requested(const struct jc_tres_counter *counter, const char *resource);

#endif
