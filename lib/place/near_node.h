/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the node that a misspelt name most likely meant. */
#ifndef JC_PLACE_NEAR_NODE_H
#define JC_PLACE_NEAR_NODE_H

#include "lib/cluster/cluster.h"

/* A node whose name is one typo away from `typed`, or NULL. It looks up each possible correction,
 * so the cost does not grow with the number of nodes. */
const char *jc_near_node(struct jc_arena *arena, const struct jc_cluster *cluster,
                         const char *typed);

#endif
