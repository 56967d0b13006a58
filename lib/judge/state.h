/* The part of a trial that only lib/judge touches. */
#ifndef JC_JUDGE_STATE_H
#define JC_JUDGE_STATE_H

#include "lib/judge/trial.h"

/* What is costly to read from a job's texts. A trial shares it with its rehearsals. */
struct jc_trial_memo {
    struct jc_place_memo place;
    struct jc_placed_request *placed; /* the newest first */
    struct jc_expr_cache expressions;
    const char *array;
    int64_t array_size;
    const struct jc_value **names_on_nodes; /* each partition's GPU types and features */

    int64_t work; /* that counts against hints; see budget.h */
    const struct jc_place_texts *counted_texts;
};

struct jc_trial_state {
    bool answered; /* the current rule has reported or rewritten */
    /* The rehearsed verdict on the job as it was asked for; NULL until a hint needs it. */
    const struct jc_verdict *baseline;
};

/* Makes `job` the trial's job, and finds where it could land. */
void jc_trial_set_job(struct jc_trial *trial, const struct jc_request *job);

/* Counts the placement against hints, in a rehearsal or not. */
void jc_budget_add_placement(const struct jc_trial *trial, const struct jc_placement *placement);

/* The current rule could not be evaluated, so its mode and on_error decide. */
void jc_trial_error(struct jc_trial *trial, const char *cause);

#endif
