/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Trying every choice is the costliest step of placement, so the best one is remembered. It is
 * still the best for the same candidates in another partition, and under a lower maximum of nodes.
 */
#include "lib/place/brackets.h"

#include <string.h>

struct jc_best_choice {
    const uint64_t *candidates;
    int64_t min_nodes;
    int64_t max_nodes;
    int64_t cpus;
    const uint64_t *kinds;
    bool holds_job;
    int64_t pooled; /* the work of finding it, which counts again each time that it is used */
    const struct jc_best_choice *older;
};

static bool try_choice(struct jc_candidates *candidates, const struct jc_demand *demand,
                       const uint64_t *kinds, struct jc_found_nodes *found,
                       struct jc_obstacle *obstacle)
{
    return jc_pools_fill(candidates, kinds, &found->pools, obstacle) &&
           jc_choose_nodes(demand, &found->pools, &found->choice, obstacle);
}

static const struct jc_best_choice *recall(const struct jc_candidates *candidates,
                                           const struct jc_demand *demand)
{
    for (const struct jc_best_choice *best = candidates->survey.best_choices; best;
         best = best->older)
        if (best->min_nodes == demand->min_nodes && best->max_nodes >= demand->max_nodes &&
            best->cpus == demand->cpus &&
            memcmp(best->candidates, candidates->kinds, candidates->words * sizeof(uint64_t)) == 0)
            return best;
    return NULL;
}

static void remember(struct jc_candidates *candidates, struct jc_best_choice best)
{
    struct jc_survey *survey = &candidates->survey;
    best.candidates = memcpy(JC_NEW_ARRAY(survey->arena, uint64_t, candidates->words),
                             candidates->kinds, candidates->words * sizeof(uint64_t));
    best.older = survey->best_choices;
    survey->best_choices = memcpy(JC_NEW(survey->arena, struct jc_best_choice), &best, sizeof best);
}

/* No choice holds the job on fewer nodes than all of them together do. */
static int64_t fewest_possible(struct jc_candidates *candidates, const struct jc_demand *demand)
{
    struct jc_obstacle obstacle;
    struct jc_found_nodes found;
    return try_choice(candidates, demand, candidates->survey.constraint->any, &found, &obstacle)
               ? found.choice.fewest
               : 0;
}

/* A choice whose candidates are all in an earlier one cannot do better than that. */
static bool is_within_earlier(const struct jc_candidates *candidates, const uint64_t *const *choice)
{
    for (const uint64_t *const *other = candidates->survey.constraint->choices; other < choice;
         other++) {
        size_t word = candidates->first_word;
        while (word < candidates->end_word &&
               !(candidates->kinds[word] & (*choice)[word] & ~(*other)[word]))
            word++;
        if (word == candidates->end_word)
            return true;
    }
    return false;
}

static struct jc_best_choice try_every_choice(struct jc_candidates *candidates,
                                              const struct jc_demand *demand)
{
    const struct jc_constraint *constraint = candidates->survey.constraint;
    struct jc_best_choice best = {
        .min_nodes = demand->min_nodes, .max_nodes = demand->max_nodes, .cpus = demand->cpus};
    struct jc_obstacle nearest = {0};
    int64_t enough = fewest_possible(candidates, demand);
    int64_t fewest = JC_UNLIMITED;
    JC_EACH (kinds, constraint->choices, constraint->choice_count) {
        if (is_within_earlier(candidates, kinds))
            continue;
        struct jc_obstacle obstacle;
        struct jc_found_nodes found;
        if (!try_choice(candidates, demand, *kinds, &found, &obstacle)) {
            if (!best.holds_job && jc_obstacle_nearer(&obstacle, &nearest)) {
                nearest = obstacle;
                best.kinds = *kinds;
            }
        } else if (!best.holds_job || found.choice.fewest < fewest) {
            fewest = found.choice.fewest;
            best.kinds = *kinds;
            best.holds_job = true;
            if (fewest <= enough)
                break;
        }
    }
    best.pooled = candidates->pooled;
    return best;
}

static bool find_in_one_choice(struct jc_candidates *candidates, const struct jc_demand *demand,
                               struct jc_found_nodes *found, struct jc_obstacle *obstacle)
{
    const struct jc_constraint *constraint = candidates->survey.constraint;
    if (constraint->choice_count == 1)
        return try_choice(candidates, demand, constraint->choices[0], found, obstacle);
    const struct jc_best_choice *known = recall(candidates, demand);
    candidates->pooled = known ? known->pooled : 0;
    if (known && try_choice(candidates, demand, known->kinds, found, obstacle))
        return true;
    /* If it held the job under a higher maximum, another choice may still do so with pooled CPUs.
     */
    if (known && !known->holds_job)
        return false;
    candidates->pooled = 0;
    struct jc_best_choice best = try_every_choice(candidates, demand);
    remember(candidates, best);
    return try_choice(candidates, demand, best.kinds, found, obstacle);
}

/* Slurm may start a job whose --nodelist has nodes of several choices (_pick_best_nodes). */
bool jc_find_in_best_choice(struct jc_candidates *candidates, const struct jc_demand *demand,
                            struct jc_found_nodes *found, struct jc_obstacle *obstacle)
{
    const struct jc_constraint *constraint = candidates->survey.constraint;
    if (find_in_one_choice(candidates, demand, found, obstacle))
        return true;
    struct jc_obstacle in_all;
    if (constraint->choice_count == 1 || obstacle->kind != JC_LACKS_FEATURES || !obstacle->node ||
        !try_choice(candidates, demand, constraint->any, found, &in_all))
        return false;
    found->choice.doubtful = true;
    return true;
}
