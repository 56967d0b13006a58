/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts an obstacle into words for the user. */
#ifndef JC_PLACE_EXPLAIN_H
#define JC_PLACE_EXPLAIN_H

#include "lib/place/place.h"

/* A request that cannot run, and what stops it in the partition where it comes nearest. */
struct jc_misfit {
    const struct jc_cluster *cluster;
    const struct jc_partition *partition; /* NULL only for JC_UNKNOWN_PARTITION */
    const struct jc_request *request;
    struct jc_obstacle obstacle;
    bool rules_out_list; /* although another of the job's partitions may do */
};

/* One sentence with what was asked and the most that is to be had. */
const char *jc_explain(struct jc_arena *arena, const struct jc_misfit *misfit);

/* What a script must do to run the same inputs if the indices of `array` are numbered from 0. */
const char *jc_explain_renumbering(struct jc_arena *arena, const char *array);

#endif
