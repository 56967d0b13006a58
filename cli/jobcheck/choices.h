/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The accounts, QOS and partitions that a user can combine, and the limits of each, in words. The
 * facts must hold a cluster. */
#ifndef JC_JOBCHECK_CHOICES_H
#define JC_JOBCHECK_CHOICES_H
#include "lib/judge/eval_ctx.h"

struct jc_entries {
    struct jc_entry {
        const char *name;
        struct jc_strings words;
    } * items;
    size_t count;
};

struct jc_choices {
    /* The options for an account and a QOS, the default first, with the partitions that take them.
     * If the user's accounts are not known, each QOS is listed. */
    struct jc_entries combinations;
    struct jc_entries limits; /* of each QOS and account among those */
};

struct jc_choices jc_list_choices(struct jc_arena *arena, const struct jc_facts *facts);

/* "48 hours a job (partition batch)", for each limit that holds. */
struct jc_strings jc_describe_limits(struct jc_arena *arena, const struct jc_limits *limits);

/* The options for each other account and QOS with which the evaluation's job surely starts. */
struct jc_strings jc_other_choices(const struct jc_eval_ctx *eval);

#endif
