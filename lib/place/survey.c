/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/survey.h"

#include <string.h>

#include "lib/place/suits.h"
#include "lib/place/supply.h"

struct jc_survey jc_survey_new(struct jc_arena *arena, const struct jc_cluster *cluster)
{
    return (struct jc_survey){
        .arena = arena,
        .cluster = cluster,
        .tested = JC_NEW_ARRAY(arena, uint64_t, jc_set_words(cluster)),
        .suitable = JC_NEW_ARRAY(arena, uint64_t, jc_set_words(cluster)),
        .unsuitable = JC_NEW_ARRAY(arena, uint64_t, jc_set_words(cluster)),
        .candidates = JC_NEW_ARRAY(arena, struct jc_candidate, cluster->kind_count),
        .lacks = JC_NEW_ARRAY(arena, struct jc_obstacle, cluster->kind_count),
        .order = JC_NEW_ARRAY(arena, size_t, cluster->kind_count),
    };
}

#define SAME(member) (a->member == b->member)

static bool has_same_settings(const struct jc_partition *a, const struct jc_partition *b)
{
    return SAME(allocation) && SAME(max_cpus_per_node) && SAME(max_cpus_per_socket) &&
           SAME(memory.max_per_cpu) && SAME(memory.default_per_gpu);
}

/* This must compare all that suits.c, supply.c and gpu_share.c read, and that the request alone
 * does not fix. */
static bool asks_same_of_node(const struct jc_demand *a, const struct jc_demand *b)
{
    return SAME(tasks) && SAME(min_nodes) && SAME(cpus) && SAME(cpus_of_gpus) &&
           SAME(follows_gpu_shares) && SAME(tasks_per_node) && SAME(tasks_per_core) &&
           SAME(threads_per_core) && SAME(cpus_per_task) && SAME(mincpus) && SAME(cpus_per_node) &&
           SAME(room) && SAME(most_per_node) && SAME(most_tasks) && SAME(cpus_per_gpu) &&
           SAME(mem_per_node) && SAME(mem_per_cpu) && SAME(mem_per_gpu) && SAME(tested_per_cpu) &&
           SAME(gpus_per_node) && SAME(overcommit) && SAME(whole_nodes) && SAME(tracks_memory) &&
           (a->max_nodes > 1) == (b->max_nodes > 1) &&
           has_same_settings(a->partition, b->partition) &&
           (!a->follows_gpu_shares || SAME(request->max_nodes));
}

static bool still_holds(const struct jc_survey *survey, const struct jc_demand *demand,
                        const struct jc_node_lists *lists)
{
    struct jc_request request = *demand->request;
    request.max_nodes = survey->request.max_nodes;
    return survey->constraint && jc_request_is_copy(&request, &survey->request) &&
           lists->reserved == survey->lists.reserved &&
           lists->to_choose_from == survey->lists.to_choose_from &&
           asks_same_of_node(demand, &survey->demand);
}

void jc_survey_begin(struct jc_survey *survey, const struct jc_demand *demand,
                     const struct jc_constraint *constraint, const struct jc_node_lists *lists)
{
    if (still_holds(survey, demand, lists))
        return;
    survey->request = *demand->request;
    survey->demand = *demand;
    survey->demand.request = &survey->request;
    survey->constraint = constraint;
    survey->lists = *lists;
    survey->best_choices = NULL;

    size_t bytes = jc_set_words(survey->cluster) * sizeof(uint64_t);
    memset(survey->tested, 0, bytes);
    memset(survey->suitable, 0, bytes);
    memset(survey->unsuitable, 0, bytes);
    survey->pool_count = 0;
    survey->width = JC_GIVES_GRES + demand->gres_count;
    size_t room = survey->width * survey->cluster->kind_count;
    if (room > survey->amounts_room) {
        survey->amounts = JC_NEW_ARRAY(survey->arena, int64_t, room);
        survey->amounts_room = room;
    }
}

static void measure(const struct jc_demand *demand, const struct jc_hardware *node,
                    const struct jc_gpu_share *share, int64_t *amounts)
{
    amounts[JC_GIVES_TASKS] = demand->tasks > 1 ? jc_node_tasks(demand, node, share) : 0;
    amounts[JC_GIVES_CPUS] = jc_node_cpus(demand, node);
    amounts[JC_GIVES_TO_TOTAL] =
        demand->cpus || demand->cpus_of_gpus ? jc_node_cpus_for_total(demand, node, share) : 0;
    amounts[JC_GIVES_GPUS] = demand->whole_nodes ? jc_gres_count(node->gres, "gpu", NULL) : 0;
    amounts[JC_MAY_GIVE_LESS] = jc_node_may_give_less(demand, node);
    for (size_t i = 0; i < demand->gres_count; i++)
        amounts[JC_GIVES_GRES + i] =
            demand->gres[i].per_job ? jc_node_gres(demand, node, share, &demand->gres[i]) : 0;
}

/* Returns the pool whose amounts equal those just measured, and adds one if there is none. The
 * caller has put the new amounts in the slot after the last pool's. */
static size_t find_pool(struct jc_survey *survey)
{
    const int64_t *amounts = jc_pool_amounts(survey, survey->pool_count);
    size_t *order = survey->order;
    size_t low = 0;
    for (size_t high = survey->pool_count; low < high;) {
        size_t middle = (low + high) / 2;
        const int64_t *other = jc_pool_amounts(survey, order[middle]);
        size_t i = 0;
        while (i < survey->width && amounts[i] == other[i])
            i++;
        if (i == survey->width)
            return order[middle];
        if (amounts[i] > other[i])
            high = middle;
        else
            low = middle + 1;
    }
    memmove(order + low + 1, order + low, (survey->pool_count - low) * sizeof *order);
    order[low] = survey->pool_count;
    return survey->pool_count++;
}

static struct jc_candidate count_nodes(const struct jc_node_lists *lists,
                                       const struct jc_node_kind *kind, size_t index)
{
    struct jc_candidate candidate = {.nodes = (int64_t)kind->names.count};
    if (lists->kinds) {
        const struct jc_listed *listed = &lists->kinds[index];
        candidate.nodes = lists->to_choose_from ? listed->named - listed->both
                                                : candidate.nodes - listed->excluded;
        candidate.required = lists->to_choose_from ? 0 : listed->named;
    }
    if (lists->reserved)
        candidate.nodes =
            jc_max(jc_min(candidate.nodes, lists->reserved[index]), candidate.required);
    return candidate;
}

static void test_kind(struct jc_survey *survey, size_t index)
{
    const struct jc_node_kind *kind = &survey->cluster->kinds[index];
    struct jc_candidate *candidate = &survey->candidates[index];
    *candidate = count_nodes(&survey->lists, kind, index);
    if (!candidate->nodes)
        return;
    struct jc_gpu_share share;
    if (!jc_constraint_allows(survey->constraint, index, &survey->lacks[index]) ||
        !jc_node_suits(&survey->demand, &kind->hardware, &share, &survey->lacks[index])) {
        jc_set_add(survey->unsuitable, index);
        return;
    }
    measure(&survey->demand, &kind->hardware, &share, jc_pool_amounts(survey, survey->pool_count));
    candidate->pool = find_pool(survey);
    jc_set_add(survey->suitable, index);
}

void jc_survey_kinds(struct jc_survey *survey, const uint64_t *kinds)
{
    for (size_t word = 0; word < jc_set_words(survey->cluster); word++) {
        for (uint64_t bits = kinds[word] & ~survey->tested[word]; bits; bits &= bits - 1)
            test_kind(survey, jc_first_kind(word, bits));
        survey->tested[word] |= kinds[word];
    }
}
