/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rules and the facts that a run judges by: from the rule file, from a cluster file, or from
 * the cluster itself. Each function tells standard error what it could not learn. */
#ifndef JC_JOBCHECK_SITE_H
#define JC_JOBCHECK_SITE_H
#include "cli/jobcheck/arguments.h"
#include "lib/live/snapshot.h"

struct jc_site {
    const struct jc_arguments *arguments;
    const struct jc_policy *rules;  /* the site's own; NULL if it has none */
    const struct jc_policy *policy; /* with any that --live adds; NULL if there are none */
    struct jc_facts facts;
    bool is_cached;  /* so the facts may be some minutes old */
    bool has_failed; /* --live was typed, and the cluster did not answer */
    struct jc_map told;
};

/* Fails on a bad cluster file or an unknown user. */
struct jc_site jc_site_load(struct jc_arena *arena, const struct jc_arguments *arguments,
                            const struct jc_policy *rules);

/* Asks the cluster again. If that fails, what is left is as without --live. */
void jc_site_refresh(struct jc_arena *arena, struct jc_site *site);

/* --snapshot. Fails if the cluster does not answer. */
void jc_print_snapshot(struct jc_arena *arena, const struct jc_arguments *arguments);

/* A note for each. */
void jc_tell_gaps(struct jc_arena *arena, struct jc_strings gaps);

#endif
