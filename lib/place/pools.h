/* The nodes that a job may use in a partition, counted by kind: those that suit it, less --exclude,
 * with those of --nodelist marked as required. */
#ifndef JC_PLACE_POOLS_H
#define JC_PLACE_POOLS_H

#include "lib/place/demand.h"
#include "lib/place/place.h"

/* What --nodelist and --exclude say of one kind of node. */
struct jc_listed {
    int64_t named;
    int64_t excluded;
    int64_t both;
    const char *first_named;
};

struct jc_node_lists {
    struct jc_listed *kinds; /* as in the cluster; NULL if the job has neither list */
    int64_t named;
    const char *in_both; /* a node that both lists have, or NULL */
    bool to_choose_from; /* --nodelist names more nodes than the job needs */
};

struct jc_pool {
    const struct jc_hardware *hardware;
    int64_t nodes;
    int64_t required;
    int64_t gives; /* each node, of whatever is being gathered */
};

struct jc_pools {
    struct jc_pool *items;
    size_t count;
    int64_t nodes;
    int64_t required;
};

/* Each of these returns false, and fills `obstacle`, if the job can never run. */
bool jc_node_lists_read(struct jc_arena *arena, const struct jc_cluster *cluster,
                        struct jc_demand *demand, struct jc_list_memo *memo,
                        struct jc_node_lists *lists, struct jc_obstacle *obstacle);

/* `pools->items` must have room for each of the partition's kinds. */
bool jc_pools_fill(const struct jc_cluster *cluster, const struct jc_demand *demand, size_t choice,
                   const struct jc_node_lists *lists, struct jc_pools *pools,
                   struct jc_obstacle *obstacle);

#endif
