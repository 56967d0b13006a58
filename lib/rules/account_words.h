/* SPDX-License-Identifier: GPL-2.0-or-later */
/* QOS, associations, licences and reservations in words for a user. */
#ifndef JC_RULES_ACCOUNT_WORDS_H
#define JC_RULES_ACCOUNT_WORDS_H

#include "lib/judge/facts.h"
#include "lib/place/explain.h"

/* jc_explain(), for any obstacle. */
const char *jc_explain_misfit(struct jc_arena *arena, const struct jc_facts *facts,
                              const struct jc_misfit *misfit);

/* For an obstacle from jc_has_budget_left(). */
const char *jc_explain_low_budget(struct jc_arena *arena, const struct jc_obstacle *obstacle);

/* "2 GPUs a job", "at least 4 nodes a job". */
const char *jc_describe_limit(struct jc_arena *arena, struct jc_limit limit);

/* Who set it: "QOS dev", "account physics". */
const char *jc_describe_setter(struct jc_arena *arena, const struct jc_limits *limits,
                               const struct jc_bound *bound);

#endif
