/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The nodes that a job may use in a partition: those that suit it, less --exclude
 * (_build_node_list, 22.05 to 26.05), with those of --nodelist marked as required. Kinds of node
 * that give the job the same amounts form one pool. */
#ifndef JC_PLACE_POOLS_H
#define JC_PLACE_POOLS_H

#include "lib/place/constraint.h"
#include "lib/place/node_lists.h"

/* What one node can give the job: the indices of a pool's `amounts`. An amount that the job has no
 * use for is 0, so that kinds that differ only in it share a pool. */
enum {
    JC_GIVES_TASKS,
    JC_GIVES_CPUS,
    JC_GIVES_GPUS,    /* to a job that takes whole nodes */
    JC_GIVES_COUNTED, /* a bit for each of the demand's counted features */
    JC_MAY_GIVE_LESS, /* see jc_node_may_give_less() */
    JC_GIVES_GRES     /* from here on, one for each of the demand's gres; 0 if it has no total */
};

struct jc_pool {
    const int64_t *amounts;
    int64_t nodes;
    int64_t required;
    int64_t gives; /* the one of `amounts` that is being gathered */
};

struct jc_pools {
    struct jc_pool *items;
    size_t count;
    int64_t nodes;
    int64_t required;
    int64_t memory;          /* the most on any of the nodes */
    int64_t required_memory; /* and on any required one */
};

/* The kinds that suit a job in one partition, whichever features it chooses. */
struct jc_candidates;

/* The result has room for the kinds of any partition, so it can be reused for many placements. */
struct jc_candidates *jc_candidates_new(struct jc_arena *arena, const struct jc_cluster *cluster);

/* Each of these returns false, and fills `obstacle`, if the job can never run. */
bool jc_candidates_find(struct jc_candidates *candidates, const struct jc_demand *demand,
                        const struct jc_constraint *constraint, const struct jc_node_lists *lists,
                        struct jc_obstacle *obstacle);

/* The candidates in `choice`, a set of kinds. The pools last until the next call. */
bool jc_pools_fill(struct jc_candidates *candidates, const uint64_t *choice, struct jc_pools *pools,
                   struct jc_obstacle *obstacle);

/* The work done since jc_candidates_find() began, in the units of struct jc_placement. */
int64_t jc_candidates_work(const struct jc_candidates *candidates);

#endif
