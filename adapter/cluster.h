/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's public records of a cluster in the terms of lib/cluster. The plugin and jobcheck-admin
 * both go through here, so they cannot disagree. Results point into the records. */
#ifndef JC_ADAPTER_CLUSTER_H
#define JC_ADAPTER_CLUSTER_H

#include <slurm/slurm.h>

#include "lib/cluster/cluster.h"

/* `slurm_version` and `federated` are left to the caller. */
struct jc_cluster_settings jc_translate_settings(const slurm_conf_t *conf);

/* If the node's gres cannot be read, `spare_gres` stands in. Fails if that is NULL or no better. */
struct jc_hardware jc_translate_node(struct jc_arena *arena, const node_info_t *node,
                                     const char *spare_gres);

/* All but its nodes and `allow_uids`. */
struct jc_partition jc_translate_partition(struct jc_arena *arena, const partition_info_t *part,
                                           const struct jc_cluster_settings *settings);

/* The value of that JOB_DEF_* type in a job_defaults_list, or 0. `list` may be NULL. */
int64_t jc_job_default(void *list, uint16_t type);

#endif
