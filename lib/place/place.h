/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a job would go on an idle partition: whether it can ever run there, and on how much. */
#ifndef JC_PLACE_PLACE_H
#define JC_PLACE_PLACE_H

#include "lib/cluster/limits.h"
#include "lib/place/tres.h"

/* A job's size after Slurm's defaults, on the fewest nodes that hold it. The max_ values are the
 * most that the scheduler may give it instead. A value that cannot be known is JC_UNSET. */
struct jc_shape {
    int64_t nodes;
    int64_t tasks;
    int64_t cpus;
    int64_t cpus_per_task;
    int64_t gpus;
    int64_t gpus_per_node; /* on the fullest node */
    int64_t mem;           /* MiB on the fullest node; --mem=0 is that node's whole memory */
    int64_t mem_per_cpu;
    int64_t max_nodes;
    int64_t max_cpus;
    int64_t max_gpus;
};

enum jc_fit {
    JC_FITS,
    JC_MAY_FIT, /* the model cannot be sure, so the job must be accepted */
    JC_NEVER_FITS,
};

struct jc_placement {
    enum jc_fit fit;
    /* For a job that never fits: what it asks for, as nearly as that can be said. */
    struct jc_shape shape;
    struct jc_obstacle obstacle; /* why it never fits */

    /* What it took to find out. The unit is about the cost of testing one kind of node. The count
     * follows from the request and from what Slurm knows of the cluster, and from nothing else. */
    int64_t work;
    /* The same for reading the request's texts, which all placements with these `texts` share. */
    int64_t texts_work;
    const struct jc_place_texts *texts;
};

/* What the placements on one cluster share, so that a long text is read once however often its job
 * is placed. Start with `{0}`. It lives in the arena, and recognises texts by their address. */
struct jc_place_memo {
    struct jc_place_texts *newest;
    struct jc_candidates *candidates;
};

/* Looks at hardware, and at the partition's limits on nodes, CPUs and memory. With no partition the
 * job may fit, and its shape holds what the request alone fixes. */
struct jc_placement jc_place(struct jc_arena *arena, const struct jc_cluster *cluster,
                             const struct jc_limits *limits, const struct jc_request *request,
                             struct jc_place_memo *memo);

/* For counting what the job is charged in that placement, which must be in a known partition. */
struct jc_tres_counter jc_place_counter(struct jc_arena *arena, const struct jc_cluster *cluster,
                                        const struct jc_limits *limits,
                                        const struct jc_request *request,
                                        const struct jc_placement *placement);

#endif
