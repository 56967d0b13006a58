#include "lib/judge/budget.h"

#include <string.h>

#include "lib/judge/state.h"

enum {
    FIRST_PART = 50000,
    LEAST_PART = 2500
};

/* Slurm holds its locks over all the parts of a job, so the later ones get less. */
int64_t jc_budget(const struct jc_trial *trial)
{
    return jc_max(FIRST_PART / (trial->facts->het_part + 1), LEAST_PART);
}

int64_t jc_budget_left(const struct jc_trial *trial)
{
    return jc_budget(trial) - trial->memo->work;
}

bool jc_budget_spend(const struct jc_trial *trial, int64_t work)
{
    trial->memo->work = jc_add(trial->memo->work, work);
    return jc_budget_remains(trial);
}

/* Each rule runs for each partition, and the array's indices are read again. */
bool jc_budget_spend_on_rehearsal(const struct jc_trial *trial)
{
    size_t rules = trial->policy->rewrite_count + trial->policy->check_count;
    size_t bytes = trial->job->array ? strlen(trial->job->array) : 0;
    return jc_budget_spend(trial, (int64_t)((rules + 4) * trial->destination_count + bytes));
}

/* A request's texts are read once, for however many placements follow. */
void jc_budget_add_placement(const struct jc_trial *trial, const struct jc_placement *placement)
{
    if (placement->texts != trial->memo->counted_texts)
        jc_budget_spend(trial, placement->texts_work);
    trial->memo->counted_texts = placement->texts;
    jc_budget_spend(trial, placement->work);
}

int64_t jc_budget_count(const struct jc_trial *trial, const struct jc_placement *placement)
{
    /* In the rehearsal of a hint, jc_trial_place() has counted it. */
    if (!trial->for_hint)
        jc_budget_add_placement(trial, placement);
    return placement->work;
}
