/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A site's rules, ready to judge with. Immutable, so any number of threads may share one.
 * lib/policy/load.h reads one from a rule file. */
#ifndef JC_JUDGE_POLICY_H
#define JC_JUDGE_POLICY_H

#include "lib/cluster/cluster.h"
#include "lib/expr/expr.h"
#include "lib/job/finding.h"
#include "lib/job/site_option.h"

struct jc_eval_ctx;
struct jc_yaml;

enum jc_mode {
    JC_MODE_REJECT,
    JC_MODE_WARN,
    JC_MODE_AUDIT
};

/* Facts that cost something to gather, so callers gather only those that some rule reads. */
enum jc_need {
    JC_NEEDS_JOB_COUNT = 1U << 0U,
    JC_NEEDS_USER_NAME = 1U << 1U,
    JC_NEEDS_GROUPS = 1U << 2U,
    JC_NEEDS_ACCOUNTING = 1U << 3U,
    JC_NEEDS_JOB_GROUPS = 1U << 4U,
    JC_NEEDS_MAINTENANCE = 1U << 5U,
    JC_NEEDS_OLD_JOB = 1U << 6U, /* which only an update has */
    JC_NEEDS_GROUP_OF_JOB = 1U << 7U,
    JC_NEEDS_TIME = 1U << 8U,
};

struct jc_rule {
    const char *id;
    struct jc_position at;
    const struct jc_yaml *source; /* as the site wrote it, to describe it to users */
    enum jc_mode mode;
    enum jc_mode enforced_mode; /* what `mode` would be without any `mode: audit` */
    bool quiet;
    const char *about;            /* the site's description of it, or NULL */
    int64_t ends;                 /* the second after the last day of its `until`, or 0 */
    enum jc_cause cause;          /* of a site's own rule */
    const struct jc_expr *limit;  /* a built-in's `limit`, if that is an expression; else NULL */
    const struct jc_expr *when;   /* or NULL */
    const struct jc_expr *except; /* or NULL */
    const struct jc_template *message; /* or NULL */
    const struct jc_template *hint;    /* or NULL */
    struct jc_reads reads;
    jc_fields writes;
    jc_fields freezes;
    /* What each part must know of a past job, for replay. The wording needs nothing. */
    struct {
        struct jc_knowledge when, except, body;
    } replay_needs;

    const struct jc_builtin *builtin; /* NULL for a site's own rule */
    void (*run)(struct jc_eval_ctx *eval, const void *settings);
    const void *settings;
    bool per_partition; /* run once for each partition that the job could land in */
    bool on_update;     /* judges updates too: a check, or a rewrite that they must not undo */
    /* The rule is not run on the states that a failed update can leave, because a user gains
     * nothing by breaking it there. */
    bool whole_updates_only;
};

static inline bool jc_has_ended(int64_t ends, int64_t now)
{
    return ends && now != JC_UNSET && now >= ends;
}

/* Whether the rule leaves out some jobs, or some day will. */
static inline bool jc_is_conditional(const struct jc_rule *rule)
{
    return rule->when || rule->except || rule->ends;
}

/* An `until`, on a rule or on an exception. */
struct jc_until {
    const char *what; /* "the rule 'ID'" or "this exception" */
    struct jc_position at;
    int64_t ends;
};

/* An entry of `advice`. Of its rule, the id, condition, wording and settings are used. */
struct jc_advice_rule {
    struct jc_rule rule;
    const struct jc_advisor *advisor;
    bool off;
    bool in_plugin;
};

/* How max-running is enforced. */
struct jc_running_cap {
    const char *id;
    int64_t limit;
    int64_t users;   /* the size of the licence pool; 0 if a QOS enforces the limit */
    const char *qos; /* or NULL */
};

/* The pool's licences are named by this and a number from 1 to `users`. */
#define JC_POOL_PREFIX "jobcheck_"

struct jc_network {
    const char *partition; /* NULL for every partition */
    int64_t speed;         /* Mbit/s */
    struct jc_position at;
};

struct jc_policy {
    const char *help;                 /* shown under each refusal; may be NULL */
    const struct jc_cluster *cluster; /* from the file; may be NULL */
    const char *cluster_file;         /* its path, unless it is inline */
    struct jc_network *networks;
    size_t network_count;
    struct jc_site_option *options;
    size_t option_count;
    struct jc_rule *rewrites;
    size_t rewrite_count;
    struct jc_rule *checks;
    size_t check_count;
    struct jc_advice_rule *advice;
    size_t advice_count;
    struct jc_map ids; /* from the id of each rule or advice to its place in a file */
    const struct jc_running_cap *running_cap; /* NULL if there is none to enforce */
    unsigned needs;                           /* of all rules together */
    jc_fields rewritten;                      /* by any rule that is enforced */
    struct jc_mentions mentions;
    struct jc_error *warnings; /* likely mistakes that did not stop it from loading */
    size_t warning_count;
    struct jc_until *untils;
    size_t until_count;
    size_t let_count;
    const char *journal; /* its path, or NULL */
    /* Of all that the rule files and data files say, apart from comments and layout. */
    uint32_t fingerprint;
    bool judges_accounts; /* fits-account holds every job, so fits-cluster leaves it the bars */
    bool audits;          /* some rule is in audit mode */
    bool accept_on_error;
    bool live; /* jobcheck asks the cluster by default */
};

/* A copy whose rewrites and checks may be changed. They are in one array, the rewrites first. */
struct jc_policy *jc_policy_copy(struct jc_arena *arena, const struct jc_policy *policy);

/* "fingerprint=1a2b3c4d mode=enforce audited=1". The mode is `audit` if every rule is in it. */
struct jc_version_text {
    char text[80];
};

struct jc_version_text jc_policy_version(const struct jc_policy *policy);

/* Mbit/s between a partition's nodes: from `network`, else from the cluster file. 0 if unknown. */
int64_t jc_policy_network(const struct jc_policy *policy, const struct jc_partition *partition);

#endif
