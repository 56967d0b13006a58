/* What is known of the world when a job is judged. The caller gathers it, so judging does no I/O.
 */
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
};

struct jc_facts {
    const struct jc_cluster *cluster; /* NULL if not known */
    struct jc_user user;
    /* The user's pending, running and suspended jobs, not counting this one. JC_UNSET if not known.
     */
    int64_t active_jobs;
    /* 0, except for the second and later parts of a heterogeneous job. */
    int64_t het_part;
    /* The partition of the job's reservation: "" if it has none, NULL if not known. */
    const char *reservation_partition;
    /* Root or SlurmUser sent the job, perhaps for another user. */
    bool by_administrator;
    /* True inside the controller. There a rule that lacks a fact cannot be evaluated, and on_error
     * decides it. Elsewhere it is listed as unchecked. */
    bool live;
};

/* Nothing known: copy it to start. */
extern const struct jc_facts jc_no_facts;

#endif
