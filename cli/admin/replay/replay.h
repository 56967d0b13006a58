/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What `jobcheck-admin replay` counts, and how it is printed. Its memory grows with the rules and
 * the users, and not with the jobs. */
#ifndef JC_ADMIN_REPLAY_REPLAY_H
#define JC_ADMIN_REPLAY_REPLAY_H

#include "lib/history/past.h"

enum jc_effect {
    JC_REFUSED,
    JC_WARNED,
    JC_AUDITED,
    JC_REWRITTEN,
    JC_UNCHECKED,
    JC_EFFECT_COUNT
};

/* With --against, `now` holds only what the old rules did not do. */
struct jc_effect_counts {
    int64_t now[JC_EFFECT_COUNT];
    int64_t no_longer[JC_EFFECT_COUNT];
};

/* One thing that one rule does. */
struct jc_rule_tally {
    const char *id;
    enum jc_effect effect;
    bool no_longer;
    size_t index; /* among the tallies, as they were first seen */
    int64_t jobs;
    int64_t users;
    struct {
        const char *job;
        const char *user;    /* or NULL */
        const char *message; /* NULL if unchecked */
        const char *hint;    /* or NULL */
    } example;
    struct jc_rule_tally *sibling; /* of the same id */
};

struct jc_user_tally {
    const char *name; /* NULL for the jobs whose user is not known */
    int64_t jobs;
    struct jc_effect_counts counts;
    int64_t *jobs_by_rule; /* by a rule tally's index */
    size_t rule_count;
    struct jc_user *with_associations[2]; /* from the new and the old cluster file, once read */
};

struct jc_replay {
    struct jc_arena *arena;
    const struct jc_policy *policy;
    const struct jc_policy *old_policy; /* or NULL */
    int64_t jobs;
    struct jc_effect_counts counts;
    struct jc_rule_tally **rules;
    size_t rule_count;
    struct jc_user_tally **users;
    size_t user_count;

    struct jc_replay_filter *filter;
    struct jc_replay_filter *old_filter;
    struct jc_map rule_by_id;
    struct jc_map user_by_name;
};

struct jc_replay *jc_replay_start(struct jc_arena *arena, const struct jc_policy *policy,
                                  const struct jc_policy *old_policy);

/* Judges a job in `scratch`, and counts what comes of it. */
void jc_replay_judge(struct jc_replay *replay, struct jc_arena *scratch, struct jc_past_job *job);

/* These sort the tallies, so nothing more can be judged. */
void jc_replay_print_text(struct jc_replay *replay);
void jc_replay_print_json(struct jc_replay *replay);

#endif
