/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cluster as the text of a cluster file, which file.h reads back to the same cluster. */
#ifndef JC_CLUSTER_WRITE_H
#define JC_CLUSTER_WRITE_H

#include "lib/cluster/keys.h"

/* Nodes with the same hardware share an entry, and a key that has its default is left out. The
 * text depends on the cluster alone, not on the order in which its nodes were added. */
const char *jc_cluster_write(struct jc_arena *arena, const struct jc_cluster *cluster);

/* The value of `key` in `record`, or NULL for one that only leaving the key out can express. */
const char *jc_key_spell(struct jc_arena *arena, const struct jc_key *key, const void *record);

/* "25 nodes, 3 partitions, fingerprint 1a2b3c4d". The fingerprint covers the nodes, partitions and
 * settings. It leaves out the cluster's name, Slurm's version and what does not come from Slurm. */
const char *jc_cluster_summary(struct jc_arena *arena, const struct jc_cluster *cluster);

#endif
