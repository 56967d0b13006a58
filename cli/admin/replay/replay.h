/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What `replay` and `report` count, and how it is printed. Its memory grows with the rules and
 * the users, and not with the jobs. */
#ifndef JC_ADMIN_REPLAY_REPLAY_H
#define JC_ADMIN_REPLAY_REPLAY_H

#include "cli/admin/replay/input.h"
#include "cli/common/json.h"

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
    /* In a report: how many of its refusals the user followed with another job, and how many of
     * those jobs passed. */
    int64_t retried;
    int64_t passed;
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
    size_t index;     /* among the users, as they were first seen */
    int64_t jobs;
    struct jc_effect_counts counts;
    int64_t *jobs_by_rule; /* by a rule tally's index */
    size_t rule_count;
    struct jc_user *with_associations[2]; /* from the new and the old cluster file, once read */
};

struct jc_replay {
    struct jc_arena *arena;
    const struct jc_policy *policy;     /* NULL to count the verdicts that a journal recorded */
    const struct jc_policy *old_policy; /* or NULL */
    int64_t jobs;
    int64_t differing;      /* verdicts, from those in the journal */
    int64_t not_replayable; /* lines of the journal */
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

/* Judges a job in `scratch`, and counts what comes of it. `recorded` is its line of a journal, or
 * NULL. Returns the tally of its user. */
struct jc_user_tally *jc_replay_judge(struct jc_replay *replay, struct jc_arena *scratch,
                                      struct jc_past_job *job, const struct jc_recorded *recorded);

/* The tally of the jobs that a rule has refused, or NULL. */
struct jc_rule_tally *jc_replay_refusals(const struct jc_replay *replay, const char *id);

/* These sort the tallies, so nothing more can be judged. */
void jc_replay_print_text(struct jc_replay *replay);
json_t *jc_replay_json(struct jc_replay *replay);

/* Says how many lines the plugin dropped, if it dropped any. */
void jc_print_dropped(struct jc_arena *arena, const struct jc_input *input);

#endif
