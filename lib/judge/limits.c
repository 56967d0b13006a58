/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/limits.h"

const struct jc_limits *jc_limits_resolve(struct jc_arena *arena, const struct jc_facts *facts,
                                          const struct jc_partition *partition,
                                          const struct jc_request *request)
{
    static const struct jc_limits none = {.max_time = JC_UNLIMITED, .max_nodes = JC_UNLIMITED};
    if (!facts->cluster || !partition)
        return &none;
    struct jc_limits *limits = JC_NEW(arena, struct jc_limits);
    *limits = (struct jc_limits){partition, partition->max_time, partition->min_nodes,
                                 partition->max_nodes, request->qos || partition->qos};
    return limits;
}
