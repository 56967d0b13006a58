/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys of the cluster file, as tables that serve both to read it and to write it.
 * Each row ties a key to a member of a struct in cluster.h. Rows stand in the order of writing. */
#ifndef JC_CLUSTER_KEYS_H
#define JC_CLUSTER_KEYS_H

#include "lib/cluster/cluster.h"

enum {
    JC_CLUSTER_FILE_VERSION = 1
};

enum jc_key_type {
    JC_KEY_COUNT,      /* int64_t, from `least` to JC_KEY_MOST */
    JC_KEY_LIMIT,      /* the same, or JC_UNLIMITED */
    JC_KEY_TIME,       /* int64_t minutes, or JC_UNLIMITED */
    JC_KEY_SIZE,       /* int64_t MiB */
    JC_KEY_SPEED,      /* int64_t Mbit/s */
    JC_KEY_FLAG,       /* bool */
    JC_KEY_TEXT,       /* const char * */
    JC_KEY_NAMES,      /* struct jc_strings */
    JC_KEY_GRES,       /* struct jc_gres_list */
    JC_KEY_ALLOCATION, /* enum jc_allocation */
};

/* Slurm keeps no count in more than 32 bits. */
#define JC_KEY_MOST ((int64_t)UINT32_MAX)

/* The values of enum jc_allocation, in its order. */
#define JC_ALLOCATION_NAMES "cpu core socket node"

struct jc_key {
    const char *name;
    enum jc_key_type type;
    size_t offset;
    int64_t least;
};

struct jc_key_table {
    const struct jc_key *keys;
    size_t count;
};

/* The settings and partitions start from the defaults in builder.h. */
extern const struct jc_key_table jc_settings_keys, jc_hardware_keys, jc_partition_keys;

#endif
