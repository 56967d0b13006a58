/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is known of the world when a job is judged. The caller gathers it, as judging is pure. */
#ifndef JC_JUDGE_FACTS_H
#define JC_JUDGE_FACTS_H

#include "lib/cluster/cluster.h"

struct jc_user {
    const char *name;         /* NULL if not known */
    int64_t uid;              /* JC_UNSET if not known */
    struct jc_strings groups; /* the primary one first; empty if not known */
    /* From the accounting database: "" if the user has none, NULL if not known. */
    const char *default_account;
    const char *default_qos;
    /* From a cluster file or a case file. The controller gives them through `source` instead. */
    bool knows_associations;
    struct jc_associations associations;
};

/* The controller's own records, read as they are needed. Each function copies from memory into the
 * arena that is being judged in, and may run out of that. Asked twice, it gives the same object. */
struct jc_record_source {
    void *context;
    bool has_accounting; /* without it, the first three find nothing */
    const struct jc_qos *(*find_qos)(void *context, const char *name);
    /* The user's association for that partition, else the one for any. */
    const struct jc_association *(*find_association)(void *context, const char *account,
                                                     const char *partition);
    struct jc_associations (*list_associations)(void *context);
    const struct jc_reservation *(*find_reservation)(void *context, const char *name);
    int64_t (*count_licenses)(void *context, const char *name);
    const char *declared_licenses; /* as in slurm.conf, or NULL */
};

/* Some of a user's active jobs. A text is NULL if they have none. */
struct jc_job_group {
    const char *partition; /* several, with commas, for a job that waits in several */
    const char *account;
    const char *qos;
    int64_t count;
};

struct jc_facts {
    const struct jc_cluster *cluster;      /* NULL if not known */
    const struct jc_record_source *source; /* NULL outside the controller */
    struct jc_user user;
    /* The user's pending, running and suspended jobs, apart from this one. JC_UNSET if unknown. */
    int64_t active_jobs;
    /* The partition, account and QOS of those jobs. A job that is in no group counts in every
     * scope. */
    const struct jc_job_group *job_groups;
    size_t job_group_count;
    /* Minutes to the next maintenance: JC_UNLIMITED if none is planned, JC_UNSET if not known. */
    int64_t until_maintenance;
    int64_t now;       /* seconds since 1970; JC_UNSET if not known */
    const char *group; /* that the job runs as; NULL if not known */
    bool knows_arguments;
    struct jc_strings arguments; /* of the batch script */
    /* 0, except for the second and later parts of a heterogeneous job. */
    int64_t het_part;
    /* The batch script, or the command of --wrap; NULL if not known. Only hints read it. */
    const char *script;
    /* The partition of the job's reservation: "" if it has none, NULL if not known. */
    const char *reservation_partition;
    bool has_started; /* the job that is being updated is no longer waiting */
    /* Root or SlurmUser sent the job, perhaps for another user. */
    bool by_administrator;
    /* True inside the controller. There a rule that lacks a fact cannot be evaluated, and on_error
     * decides it. Elsewhere it is listed as unchecked. */
    bool live;
};

/* Nothing known: copy it to start. */
extern const struct jc_facts jc_no_facts;

/* Sets the user's jobs from a list of maps with the members of struct jc_job_group. `list` may be
 * NULL. */
void jc_facts_read_jobs(struct jc_arena *arena, const struct jc_yaml *list, struct jc_facts *facts);

#endif
