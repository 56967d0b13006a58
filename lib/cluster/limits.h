/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits that bind one job in one partition. Placement, hints and rewrites read these, and not
 * the partition's own numbers. lib/judge/limits.h works them out. */
#ifndef JC_CLUSTER_LIMITS_H
#define JC_CLUSTER_LIMITS_H

#include "lib/cluster/cluster.h"

/* A limit of the accounting database that holds for the job, and who set it. */
struct jc_bound {
    enum jc_limit_kind kind;
    const char *resource;
    int64_t value; /* after any LimitFactor */
    int64_t used;  /* of a budget */
    /* One of these two set it. */
    const struct jc_qos *qos;
    const struct jc_association *association;
    bool through_partition; /* that QOS is the partition's */
};

struct jc_limits {
    const struct jc_partition *partition; /* NULL if it is not known, and then nothing binds */

    /* The partition's own, unless the job's QOS lifts them. */
    int64_t max_time; /* minutes, or JC_UNLIMITED */
    int64_t min_nodes;
    int64_t max_nodes;     /* or JC_UNLIMITED */
    bool may_be_lifted;    /* by a QOS whose flags are not known */
    bool default_may_lift; /* the same for the default QOS of a job that names none */

    /* What a new job gets if it gives no time, or JC_UNSET. */
    int64_t default_time;
    const struct jc_bound *default_time_from; /* NULL if it is a partition's DefaultTime */
    bool default_time_in_doubt; /* a bound gives it one, but it is not known how long */

    /* As the job gives them, or else the defaults. NULL if they are not known. */
    const char *account_name;
    const char *qos_name;
    /* NULL if there is no such thing, or if it is not known. */
    const struct jc_association *association;
    const struct jc_qos *qos;
    bool has_no_qos; /* it names one that does not exist, which Slurm allows unless it enforces QOS
                      */

    struct jc_bound *bounds;
    size_t bound_count;
    bool denies; /* DenyOnLimit: Slurm also holds the request itself to them, as it is submitted */

    const struct jc_reservation *reservation; /* or NULL */
    /* How many nodes of each of the cluster's kinds that holds. NULL if the job may use any. */
    const int64_t *reserved_nodes;
};

/* As a job's QOS, this stands for one that cannot be resolved. */
#define JC_UNRESOLVED_QOS ","

#endif
