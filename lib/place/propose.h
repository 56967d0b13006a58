/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The changes that remedies are made of. Each function adds one changed copy of the request to the
 * remedies, or none if the change makes no sense, as for a count of 0. */
#ifndef JC_PLACE_PROPOSE_H
#define JC_PLACE_PROPOSE_H

#include "lib/place/remedy.h"

struct jc_proposals {
    struct jc_arena *arena;
    const struct jc_cluster *cluster;
    const struct jc_request *request;
    const struct jc_obstacle *obstacle;
    struct jc_demand demand;
    struct jc_remedies remedies;
};

/* A copy of the request to change. sbatch derives the total of CPUs anew. */
struct jc_request *jc_propose(struct jc_proposals *search);

void jc_propose_value(struct jc_proposals *search, enum jc_field field, int64_t number);

void jc_propose_without(struct jc_proposals *search, enum jc_field field);

void jc_propose_nodes(struct jc_proposals *search, int64_t nodes);

void jc_propose_tasks(struct jc_proposals *search, int64_t tasks);

void jc_propose_tasks_per_node(struct jc_proposals *search, int64_t tasks);

void jc_propose_cpus_per_task(struct jc_proposals *search, int64_t cpus);

/* As many more nodes as the total needs, going by what those counted gave. */
void jc_propose_more_nodes(struct jc_proposals *search);

/* Puts `with` in place of the obstacle's resource. A count of JC_UNSET stays, and 0 removes it. */
void jc_propose_gres(struct jc_proposals *search, struct jc_gres with);

/* Puts `with` in place of the licence `name`. A count of 0 removes it. */
void jc_propose_license(struct jc_proposals *search, const char *name, struct jc_license with);

/* The remedies for JC_BREAKS_BOUND. */
void jc_remedy_bound(struct jc_proposals *search);

#endif
