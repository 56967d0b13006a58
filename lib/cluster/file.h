/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cluster file: a cluster's facts in YAML, for tools that have no controller to ask. */
#ifndef JC_CLUSTER_FILE_H
#define JC_CLUSTER_FILE_H

#include "lib/base/yaml.h"
#include "lib/cluster/cluster.h"

/* Reads a cluster file's root, or the same map written inline in a rule file, which need not repeat
 * `version`. Fails at the first mistake. */
const struct jc_cluster *jc_cluster_read(struct jc_arena *arena, const struct jc_yaml *root);

/* The same for a file's bytes, or for the regular file at `path`. Mistakes among its associations
 * may show only when those are read. */
const struct jc_cluster *jc_cluster_parse(struct jc_arena *arena, struct jc_file file);
const struct jc_cluster *jc_cluster_load(struct jc_arena *arena, const char *path);

#endif
