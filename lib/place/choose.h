/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses nodes across pools. The cost grows with the number of pools, not of nodes. */
#ifndef JC_PLACE_CHOOSE_H
#define JC_PLACE_CHOOSE_H

#include "lib/place/pools.h"

/* The nodes taken, what they give together, and the most and least that one of them gives. */
struct jc_gathered {
    int64_t nodes;
    int64_t total;
    int64_t largest;
    int64_t smallest;
};

/* Sets each pool's `gives` to its `amounts[amount]`, and sorts the pools by that, largest first. */
void jc_pools_give(struct jc_pools *pools, size_t amount);

/* Takes the required nodes, then those that give most, until they give `wanted` or number
 * `most_nodes`. Pools that give anything must be in the order of jc_pools_give(). */
struct jc_gathered jc_gather(const struct jc_pools *pools, int64_t wanted, int64_t most_nodes);

struct jc_choice {
    int64_t fewest; /* no smaller set of nodes holds the job */
    int64_t most;   /* that the job may have */
    bool doubtful;  /* such nodes may not exist, or Slurm's search may miss them */
};

/* False, with `obstacle` filled, if no `min_nodes` to `max_nodes` of the pools hold the job. */
bool jc_choose_nodes(const struct jc_demand *demand, struct jc_pools *pools,
                     struct jc_choice *choice, struct jc_obstacle *obstacle);

#endif
