/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts a cluster together from its nodes and partitions, wherever those were read.
 * Everything passed in is copied into the arena. The order of nodes does not affect the result. */
#ifndef JC_CLUSTER_BUILDER_H
#define JC_CLUSTER_BUILDER_H

#include "lib/cluster/cluster.h"

struct jc_cluster_builder;

/* Slurm's defaults, to start from. */
extern const struct jc_cluster_settings jc_default_settings;
extern const struct jc_partition jc_default_partition;

struct jc_cluster_builder *jc_cluster_begin(struct jc_arena *arena,
                                            const struct jc_cluster_settings *settings);

/* False if there is a node of that name already. */
bool jc_cluster_add_node(struct jc_cluster_builder *builder, const char *name,
                         const struct jc_hardware *hardware);

/* The same, for a node with the hardware of an earlier one. A node's position is the number of
 * nodes that were added before it. Call this before any partition is added. */
bool jc_cluster_add_node_like(struct jc_cluster_builder *builder, const char *name,
                              size_t position);

/* Takes the partition's own values; what it leaves unset (allocation JC_ALLOCATE_CPU, a limit of 0)
 * is inherited, but not `tracks_memory`. `nodes` must have been added. Returns NULL, or a name in
 * `nodes` that was not. */
const char *jc_cluster_add_partition(struct jc_cluster_builder *builder,
                                     const struct jc_partition *partition, struct jc_strings nodes);

/* The same, with the nodes given by their positions, which spares looking up each name. */
void jc_cluster_add_partition_of(struct jc_cluster_builder *builder,
                                 const struct jc_partition *partition, const size_t *positions,
                                 size_t count);

/* Unlike the rest, what `records` points to is not copied. */
void jc_cluster_set_records(struct jc_cluster_builder *builder, struct jc_cluster_records records);

const struct jc_cluster *jc_cluster_finish(struct jc_cluster_builder *builder);

/* A copy of `cluster` in which each node that `topologies` names has that struct jc_topology. */
const struct jc_cluster *jc_cluster_with_topology(struct jc_arena *arena,
                                                  const struct jc_cluster *cluster,
                                                  const struct jc_map *topologies);

/* Fills in what `partition` leaves unset from the cluster's settings. */
void jc_partition_inherit(struct jc_partition *partition,
                          const struct jc_cluster_settings *settings);

/* The names of the nodes in a finished cluster's partition. */
struct jc_strings jc_partition_nodes(struct jc_arena *arena, const struct jc_partition *partition);

#endif
