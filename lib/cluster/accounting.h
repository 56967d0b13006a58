/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the accounting database and the controller know beyond nodes and partitions: QOS,
 * associations, their limits, and reservations. Immutable once built. */
#ifndef JC_CLUSTER_ACCOUNTING_H
#define JC_CLUSTER_ACCOUNTING_H

#include "lib/base/map.h"
#include "lib/base/number.h"
#include "lib/base/text.h"

enum jc_limit_kind {
    /* On an amount of one resource. */
    JC_MAX_PER_JOB,
    JC_MAX_PER_NODE,
    JC_MIN_PER_JOB,
    JC_MAX_PER_USER,
    JC_MAX_PER_ACCOUNT,
    JC_GROUP_MAX,
    /* On that amount times minutes. */
    JC_MINUTES_PER_JOB,
    JC_RUN_MINUTES_PER_USER,
    JC_RUN_MINUTES_PER_ACCOUNT,
    JC_GROUP_RUN_MINUTES,
    JC_GROUP_MINUTES, /* a budget */
    JC_USED_MINUTES,  /* no limit, but how much of that budget is spent */
    /* On time. */
    JC_MAX_WALL,
    JC_GROUP_WALL, /* a budget */
    JC_USED_WALL,
    /* On the number of jobs. */
    JC_MAX_JOBS,
    JC_MAX_JOBS_PER_ACCOUNT,
    JC_GROUP_JOBS,
    JC_MAX_SUBMIT,
    JC_MAX_SUBMIT_PER_ACCOUNT,
    JC_GROUP_SUBMIT,

    JC_LIMIT_KINDS
};

/* What a kind of limit measures. */
enum jc_measure {
    JC_MEASURES_AMOUNT,
    JC_MEASURES_MINUTES,
    JC_MEASURES_TIME,
    JC_MEASURES_RUNNING,
    JC_MEASURES_SUBMITTED,
};

struct jc_limit_info {
    const char *key;        /* in a cluster file */
    const char *slurm_name; /* in sacctmgr; NULL for what is spent */
    enum jc_measure measure;
    const char *scope; /* whom it is counted for, to follow an amount: "a job" */
    bool is_shared;    /* by all the jobs under an account, so it holds at every level */
};

extern const struct jc_limit_info jc_limit_table[JC_LIMIT_KINDS];

static inline bool jc_limit_has_resource(enum jc_limit_kind kind)
{
    return jc_limit_table[kind].measure <= JC_MEASURES_MINUTES;
}

struct jc_limit {
    enum jc_limit_kind kind;
    const char *resource; /* as Slurm names it: "cpu", "mem", "gres/gpu:a100"; or NULL */
    int64_t value;        /* memory in MiB, and time in minutes */
};

struct jc_limit_list {
    struct jc_limit *items;
    size_t count;
};

/* NULL if the list has none of that kind and resource. */
const struct jc_limit *jc_find_limit(struct jc_limit_list list, enum jc_limit_kind kind,
                                     const char *resource);

/* The flags of a QOS that bear on whether a job starts, in the order of JC_QOS_FLAG_NAMES. */
enum jc_qos_flag {
    JC_DENY_ON_LIMIT = 1U << 0U,
    JC_OVER_PARTITION_QOS = 1U << 1U,
    JC_LIFTS_TIME = 1U << 2U,
    JC_LIFTS_MAX_NODES = 1U << 3U,
    JC_LIFTS_MIN_NODES = 1U << 4U,
    JC_REQUIRES_RESERVATION = 1U << 5U,
    JC_SCALES_TIME = 1U << 6U,
};

#define JC_QOS_FLAG_NAMES                                                                          \
    "DenyOnLimit OverPartQOS PartitionTimeLimit PartitionMaxNodes PartitionMinNodes "              \
    "RequiresReservation UsageFactorSafe"

struct jc_qos {
    const char *name;
    unsigned flags;
    double limit_factor; /* 0 if it is not set */
    double usage_factor;
    struct jc_limit_list limits;
};

/* An account, or a user's place in one. What it does not set itself, it takes from its parent. */
struct jc_association {
    const char *account;
    const char *user;      /* NULL for the account itself */
    const char *partition; /* NULL for any */
    const struct jc_association *parent;
    bool is_default; /* this is its user's default account */
    bool lists_qos;  /* it sets `qos` itself */
    struct jc_strings qos;
    const char *default_qos;
    struct jc_limit_list limits;
};

struct jc_associations {
    const struct jc_association **items;
    size_t count;
};

/* By user, account and partition, with the accounts' own first. Sorts in place. */
struct jc_associations jc_sort_associations(struct jc_associations associations);

/* The QOS that its jobs may use. */
struct jc_strings jc_association_qos(const struct jc_association *association);

/* The QOS of a job that names none. */
const char *jc_default_qos(const struct jc_association *association);

/* The limit that it sets or inherits, or NULL. */
const struct jc_limit *jc_inherited_limit(const struct jc_association *association,
                                          enum jc_limit_kind kind, const char *resource);

/* Whether its account is one of `accounts`, or lies below one. */
bool jc_is_under(const struct jc_association *association, struct jc_strings accounts);

/* Whether all the accounts above it are known. */
bool jc_reaches_root(const struct jc_association *association);

/* Slurm compares the names of accounts, QOS and resources in any case. NULL equals only NULL. */
bool jc_same_name(const char *a, const char *b);
bool jc_names_contain(struct jc_strings names, const char *name);

struct jc_reservation {
    const char *name;
    const char *partition; /* or NULL */
    const char *nodes;     /* a node list; NULL if its jobs may also run elsewhere */
    /* Whom it is for. A name after "-" is one that it is not for, and an empty list bars nobody. */
    struct jc_strings users;
    struct jc_strings accounts;
};

#endif
