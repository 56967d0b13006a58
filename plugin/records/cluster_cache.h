/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The controller's nodes and partitions as a cluster, built again only when they have changed.
 * Call under Slurm's read locks, one thread at a time. */
#ifndef JC_PLUGIN_RECORDS_CLUSTER_CACHE_H
#define JC_PLUGIN_RECORDS_CLUSTER_CACHE_H

#include <time.h>

#include "plugin/records/snapshot.h"

/* Start with `{0}`. */
struct jc_cluster_cache {
    const struct jc_cluster *cluster; /* NULL if it could not be built */
    struct jc_snapshot *snapshot;     /* which holds it */
    uint64_t digest;
    time_t checked_at;
    uint64_t node_digest;
    int node_count;
    time_t nodes_read_at;
};

/* Brings `cluster` up to date, and returns whether it is a new one. On a busy cluster Slurm's
 * last_node_update changes all the time, so nodes are compared only once a second unless
 * `thorough`. */
bool jc_cluster_cache_refresh(struct jc_cluster_cache *cluster_cache, bool thorough);

void jc_cluster_cache_clear(struct jc_cluster_cache *cluster_cache);

#endif
