/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/budget.h"

#include <string.h>

#include "lib/judge/state.h"

enum {
    FIRST_PART_BUDGET = 50000,
    LEAST_BUDGET = 2500
};

/* Slurm holds its locks over all the parts of a job, so the later ones get less. */
int64_t jc_budget(const struct jc_eval_ctx *eval)
{
    return jc_max(FIRST_PART_BUDGET / (eval->facts->het_part + 1), LEAST_BUDGET);
}

int64_t jc_budget_left(const struct jc_eval_ctx *eval)
{
    return jc_budget(eval) - eval->memo->work;
}

bool jc_budget_spend(const struct jc_eval_ctx *eval, int64_t work)
{
    eval->memo->work = jc_add(eval->memo->work, work);
    return jc_budget_remains(eval);
}

/* Each rule runs for each partition, and the array's indices are read again. */
bool jc_budget_spend_on_dry_run(const struct jc_eval_ctx *eval)
{
    size_t rules = eval->policy->rewrite_count + eval->policy->check_count;
    size_t bytes = eval->job->array ? strlen(eval->job->array) : 0;
    return jc_budget_spend(eval, (int64_t)((rules + 4) * eval->destination_count + bytes));
}

/* A request's texts are read once, for however many placements follow. */
void jc_budget_add_placement(const struct jc_eval_ctx *eval, const struct jc_placement *placement)
{
    if (placement->texts != eval->memo->counted_texts)
        jc_budget_spend(eval, placement->texts_work);
    eval->memo->counted_texts = placement->texts;
    jc_budget_spend(eval, placement->work);
}

int64_t jc_budget_count(const struct jc_eval_ctx *eval, const struct jc_placement *placement)
{
    /* In the dry run of a hint, jc_eval_place() has counted it. */
    if (!eval->for_hint)
        jc_budget_add_placement(eval, placement);
    return placement->work;
}
