/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The accounts, QOS and partitions that a user can combine, and the limits of each, in words. The
 * facts must hold a cluster. */
#ifndef JC_JOBCHECK_CHOICES_H
#define JC_JOBCHECK_CHOICES_H
#include "lib/judge/eval_ctx.h"

struct jc_choices {
    struct jc_choice {
        const char *options; /* "--account=physics --qos=normal (the default)" */
        const char *partition;
        const char *limits;
    } * items;
    size_t count;
};

/* Those of one account and QOS stand together. If the user's accounts are not known, each QOS is
 * listed. */
struct jc_choices jc_list_choices(struct jc_arena *arena, const struct jc_facts *facts);

/* "48 hours a job (partition batch)", for each limit that holds. */
struct jc_strings jc_describe_limits(struct jc_arena *arena, const struct jc_limits *limits);

/* The options for each other account and QOS with which the evaluation's job surely starts. */
struct jc_strings jc_other_choices(const struct jc_eval_ctx *eval);

#endif
