/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every test of whether a job starts, together, for those who propose a request or a partition. The
 * facts must hold a cluster. */
#ifndef JC_JUDGE_START_H
#define JC_JUDGE_START_H

#include "lib/judge/account_fit.h"

/* Whether the request gets past its account and QOS, what it names, the partition, the nodes and
 * the bounds. Otherwise `obstacle` is the first in its way. */
bool jc_starts_in(const struct jc_eval_ctx *eval, const struct jc_partition *partition,
                  const struct jc_request *request, enum jc_occasion occasion,
                  struct jc_obstacle *obstacle);

/* Whether Slurm takes the request, and surely starts it in one of its partitions when that is idle.
 * Also true where neither its account nor its QOS is known, since then only the rules can tell. */
bool jc_surely_starts(const struct jc_eval_ctx *eval, const struct jc_request *request);

/* An account of the user's, and a QOS that it may have. */
struct jc_choice_of_account {
    const char *account;
    const char *qos;
};

struct jc_account_choices {
    struct jc_choice_of_account *items;
    size_t count;
};

/* All of them, those of the default account first. Some may hold only in some partitions. */
struct jc_account_choices jc_account_choices(struct jc_arena *arena, const struct jc_facts *facts);

#endif
