/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cluster's facts, read from what Slurm's own commands print. They are the facts that
 * adapter/ takes from Slurm's records, and tests/live/live.bats holds the two to each other. */
#ifndef JC_LIVE_LIVE_H
#define JC_LIVE_LIVE_H
#include "lib/judge/facts.h"
#include "lib/live/jobs.h"
#include "lib/live/queries.h"

/* The time of a reservation, in seconds since 1970, during which other jobs cannot have its nodes.
 */
struct jc_window {
    const char *name;
    const char *nodes; /* NULL unless it holds whole nodes */
    int64_t start;
    int64_t end;
    bool is_maintenance;
};

struct jc_license_use {
    const char *name;
    int64_t total;
    int64_t free;
};

struct jc_live {
    const struct jc_cluster *cluster; /* without its associations */
    bool knows_associations;
    struct jc_associations associations;
    struct jc_strings submit_plugins;
    struct jc_strings gaps; /* what the site hides or did not answer, each as "WHAT, since WHY" */

    /* What changes from minute to minute. */
    bool knows_jobs;
    bool hides_jobs; /* of other users */
    struct jc_queue queue;
    struct jc_window *windows; /* in order of their start */
    size_t window_count;
    struct jc_license_use *licenses; /* with those of max-running */
    size_t license_count;
    struct jc_strings absent_nodes;       /* that are down, drained or yet to come */
    struct jc_strings stopped_partitions; /* that start no jobs */
};

struct jc_live_input {
    struct jc_questions questions;
    struct jc_answer answers[JC_QUERY_COUNT];
    bool is_other_user; /* than the one who asked */
    /* The names that these groups' ids go by, where those differ. May be NULL. */
    struct jc_strings (*find_group_aliases)(struct jc_arena *arena, struct jc_strings groups);
};

/* Fails if the settings are not among the answers. The cluster has no partitions if the site hides
 * them. */
struct jc_live *jc_live_read(struct jc_arena *arena, const struct jc_live_input *input);

/* The steps of that, in settings.c, nodes.c and accounting.c. */
struct jc_live_reader {
    struct jc_arena *arena;
    const struct jc_live_input *input;
    struct jc_live *live;
    struct jc_cluster_settings settings;
    const char *private_data;
    struct jc_strings resources; /* AccountingStorageTRES */
    struct jc_cluster_records records;
};

void jc_live_read_settings(struct jc_live_reader *reader);
void jc_live_read_accounting(struct jc_live_reader *reader);
void jc_live_build_cluster(struct jc_live_reader *reader);

/* The answer to a query. If there is none, or if `hidden_by` is in PrivateData, `what` becomes a
 * gap. */
char *jc_live_answer(struct jc_live_reader *reader, enum jc_query query, const char *what,
                     const char *hidden_by);

/* The memory limits among a partition's or the cluster's settings, and its DefCpuPerGPU. */
struct jc_pairs;
struct jc_memory_limits jc_live_memory_limits(const struct jc_pairs *pairs, int64_t *cpus_per_gpu);
/* From SelectTypeParameters. */
enum jc_allocation jc_live_allocation(const char *parameters);

#endif
