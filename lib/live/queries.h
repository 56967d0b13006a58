/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands of Slurm's that are asked for a cluster's facts. They only read. What they print has
 * the same form from 22.05 to 26.05, given the variables in JC_QUERY_VARIABLES. */
#ifndef JC_LIVE_QUERIES_H
#define JC_LIVE_QUERIES_H
#include "lib/base/text.h"

enum jc_query {
    JC_QUERY_CONFIG,
    JC_QUERY_PARTITIONS,
    JC_QUERY_NODES,
    JC_QUERY_LICENSES,
    JC_QUERY_RESERVATIONS,
    JC_QUERY_FEDERATION,
    JC_QUERY_QOS,
    JC_QUERY_ACCOUNTS,
    JC_QUERY_ASSOCIATIONS,
    JC_QUERY_USER,
    JC_QUERY_JOBS,
    JC_QUERY_EXCLUDED, /* the nodes that the user's jobs exclude, which --Format lacks in 22.05 */
    JC_QUERY_COUNT
};

#define JC_QUERY_VARIABLES "SLURM_TIME_FORMAT=%s", "SLURM_BITSTR_LEN=0", "LC_ALL=C"

struct jc_questions {
    const char *user;
    bool all_associations; /* and not only that user's */
    bool all_jobs;         /* likewise */
    bool ended_jobs;       /* too */
    /* Ends each job's record. Users must not be able to guess it, as a job's name may hold
     * anything. */
    const char *end_of_job;
};

/* The command's words, with a NULL after the last. */
const char **jc_query_command(struct jc_arena *arena, enum jc_query query,
                              const struct jc_questions *questions);

struct jc_answer {
    char *text;          /* NULL if the command failed. Reading it cuts it up */
    const char *problem; /* why it failed */
};

#endif
