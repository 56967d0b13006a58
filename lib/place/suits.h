/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a job can use one idle node at all. Features are left to constraint.h. */
#ifndef JC_PLACE_SUITS_H
#define JC_PLACE_SUITS_H

#include "lib/place/gpu_share.h"

/* If the node does not suit the job, `lack` has the first thing missing. If it does, `share` is
 * ready for the functions of supply.h. */
bool jc_node_suits(const struct jc_demand *demand, const struct jc_hardware *node,
                   struct jc_gpu_share *share, struct jc_obstacle *lack);

/* How much the node has of what `lack` is about, whatever else it lacks. */
int64_t jc_node_has(const struct jc_demand *demand, const struct jc_hardware *node,
                    const struct jc_obstacle *lack);

#endif
