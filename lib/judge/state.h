/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The part of an evaluation that only lib/judge touches. */
#ifndef JC_JUDGE_STATE_H
#define JC_JUDGE_STATE_H

#include "lib/judge/eval_ctx.h"

/* What is costly to read from a job's texts. An evaluation shares it with its dry runs. */
struct jc_eval_memo {
    struct jc_place_memo place;
    struct jc_placed_request *placed; /* the newest first */
    struct jc_expr_cache expressions;
    const struct jc_reservation *reservation;
    const int64_t *reserved_nodes;
    const char *array;
    int64_t array_size;
    const struct jc_value **names_on_nodes; /* each partition's GPU types and features */

    int64_t work; /* spent so far, of the budget in budget.h */
    const struct jc_place_texts *counted_texts;
};

struct jc_eval_state {
    bool answered; /* the current rule has reported or rewritten */
    /* The dry run's verdict on the job as it was asked for; NULL until a hint needs it. */
    const struct jc_verdict *baseline;
};

/* Makes `job` the evaluation's job, and finds where it could land. */
void jc_eval_set_job(struct jc_eval_ctx *eval, const struct jc_request *job);

/* Takes the placement's work from the budget, whether or not this is a dry run. */
void jc_budget_add_placement(const struct jc_eval_ctx *eval, const struct jc_placement *placement);

/* The current rule could not be evaluated, so its mode and on_error decide. */
void jc_eval_error(struct jc_eval_ctx *eval, const char *cause);

#endif
