/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sections of a cluster file that hold QOS, licences and reservations, and the limits that QOS
 * and associations both have. */
#ifndef JC_CLUSTER_RECORDS_FILE_H
#define JC_CLUSTER_RECORDS_FILE_H

#include "lib/base/yaml.h"
#include "lib/cluster/cluster.h"

#define JC_RECORD_SECTIONS "licenses qos reservations snapshot associations"

/* All but the associations. Fails at the first mistake. */
struct jc_cluster_records jc_records_read(struct jc_arena *arena, const struct jc_yaml *root);
void jc_records_write(struct jc_buffer *out, const struct jc_cluster_records *records);

/* The limits in `map`, whose other keys must be among `others`, which are separated by spaces. */
struct jc_limit_list jc_limits_read(struct jc_arena *arena, const struct jc_yaml *map,
                                    const char *others);
/* Adds a "KEY: VALUE" to `entries` for each kind of limit in the list. */
void jc_limits_spell(struct jc_arena *arena, struct jc_limit_list limits,
                     struct jc_strings *entries);

#endif
