/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/place.h"

#include <string.h>

#include "lib/place/brackets.h"
#include "lib/place/limits.h"
#include "lib/place/shape.h"
#include "lib/place/stalls.h"
#include "lib/place/suits.h"

/* Work, in the units of struct jc_placement. */
enum {
    WORK_OF_PLACEMENT = 8,
    WORK_OF_NODE_NAME = 2,
    NODES_PER_UNIT = 32, /* of the cluster, for a job with a list of nodes */
    BYTES_PER_UNIT = 2   /* of a constraint or a list of resources */
};

/* What a request's texts say, which is the same in every partition. */
struct jc_place_texts {
    struct jc_request request; /* the first to have them */
    struct jc_demand parsed;
    struct jc_constraint constraint;
    struct jc_node_lists lists;
    int64_t work;
    struct jc_place_texts *older;
};

static bool has_same_lists(const struct jc_request *a, const struct jc_request *b)
{
    return a->nodelist == b->nodelist && a->exclude == b->exclude;
}

static bool has_same_texts(const struct jc_request *a, const struct jc_request *b)
{
    return has_same_lists(a, b) && a->constraint == b->constraint && a->gres == b->gres &&
           a->gres_per_job == b->gres_per_job && a->gres_per_socket == b->gres_per_socket &&
           a->gres_per_task == b->gres_per_task;
}

static int64_t work_of_texts(const struct jc_cluster *cluster, const struct jc_place_texts *texts)
{
    const struct jc_request *request = &texts->request;
    const char *const parsed[] = {request->constraint, request->gres, request->gres_per_job,
                                  request->gres_per_socket, request->gres_per_task};
    int64_t work = texts->lists.names_read * WORK_OF_NODE_NAME;
    JC_EACH (text, parsed, JC_COUNT(parsed))
        work += *text ? (int64_t)strlen(*text) / BYTES_PER_UNIT : 0;
    if (texts->lists.kinds)
        work += (int64_t)cluster->node_count / NODES_PER_UNIT;
    if (cluster && request->constraint)
        work += 2 * (int64_t)(cluster->kind_count - cluster->variant_count);
    return work;
}

static const struct jc_place_texts *read_texts(struct jc_arena *arena,
                                               const struct jc_cluster *cluster,
                                               const struct jc_request *request,
                                               struct jc_place_memo *memo)
{
    const struct jc_node_lists *lists = NULL;
    for (const struct jc_place_texts *known = memo->newest; known; known = known->older) {
        if (has_same_texts(&known->request, request))
            return known;
        lists = has_same_lists(&known->request, request) ? &known->lists : lists;
    }
    struct jc_place_texts *texts = JC_NEW(arena, struct jc_place_texts);
    texts->request = *request;
    jc_demand_parse(arena, request, &texts->parsed);
    if (cluster) {
        texts->constraint = jc_constraint_read(arena, cluster, &texts->parsed);
        texts->lists = lists ? *lists : jc_node_lists_read(arena, cluster, request);
    }
    texts->work = work_of_texts(cluster, texts);
    texts->older = memo->newest;
    memo->newest = texts;
    return texts;
}

/* _valid_feature_list() refuses a feature that no node has, even as one of several alternatives. */
static bool features_exist(const struct jc_cluster *cluster, const struct jc_constraint *constraint,
                           struct jc_obstacle *obstacle)
{
    if (!constraint->unknown || cluster->settings.allows_unknown_features)
        return true;
    *obstacle = (struct jc_obstacle){.kind = JC_UNKNOWN_FEATURE,
                                     .field = JC_FIELD_CONSTRAINT,
                                     .name = constraint->unknown->name,
                                     .position = constraint->unknown->offset};
    return false;
}

/* Under select/linear, gres_job_state_validate() takes resources only per node. */
static bool options_are_supported(const struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    if (!jc_is_linear(demand))
        return true;
    jc_fields unsupported = jc_request_given(demand->request) &
                            (JC_BIT(GRES_PER_JOB) | JC_BIT(GRES_PER_SOCKET) |
                             JC_BIT(GRES_PER_TASK) | JC_BIT(CPUS_PER_GPU) | JC_BIT(MEM_PER_GPU));
    return !unsupported ||
           jc_blame(obstacle, JC_NOT_FOR_WHOLE_NODES, jc_first_field(unsupported), NULL);
}

/* _test_gres_cnt() refuses a count of gres per job that is below the least number of nodes. */
static bool gres_reach_each_node(const struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    JC_EACH (gres, demand->gres, demand->gres_count) {
        if (!gres->per_job || gres->per_job >= demand->min_nodes)
            continue;
        *obstacle = (struct jc_obstacle){.kind = JC_MORE_NODES_THAN_GRES,
                                         .field = JC_FIELD_GRES_PER_JOB,
                                         .asked = demand->min_nodes,
                                         .most = gres->per_job,
                                         .name = gres->name,
                                         .type = gres->type};
        return false;
    }
    return true;
}

static bool place_on_candidates(struct jc_candidates *candidates, const struct jc_demand *demand,
                                struct jc_placement *placement)
{
    struct jc_found_nodes found;
    if (!jc_find_in_best_choice(candidates, demand, &found, &placement->obstacle))
        return false;
    bool has_others = found.pools.required < found.choice.fewest;
    int64_t memory =
        jc_most_memory(candidates, has_others ? found.pools.kinds : candidates->required);
    placement->fit = found.choice.doubtful || demand->doubtful ? JC_MAY_FIT : JC_FITS;
    placement->shape = jc_shape_placed(demand, &found.pools, found.choice, memory);
    return true;
}

static bool find_nodes(struct jc_arena *arena, const struct jc_cluster *cluster,
                       const struct jc_limits *limits, struct jc_demand *demand,
                       struct jc_place_memo *memo, struct jc_placement *placement)
{
    const struct jc_constraint *constraint = &placement->texts->constraint;
    struct jc_node_lists lists = placement->texts->lists;
    lists.reserved = limits->reserved_nodes;
    if (!jc_node_lists_apply(&lists, demand, &placement->obstacle) ||
        !features_exist(cluster, constraint, &placement->obstacle) ||
        !options_are_supported(demand, &placement->obstacle) ||
        !gres_reach_each_node(demand, &placement->obstacle))
        return false;
    if (!memo->candidates)
        memo->candidates = jc_candidates_new(arena, cluster);
    bool found =
        jc_candidates_find(memo->candidates, demand, constraint, &lists, &placement->obstacle) &&
        place_on_candidates(memo->candidates, demand, placement);
    found = found && jc_avoids_stalls(demand, &placement->shape, &placement->obstacle);
    placement->work += jc_candidates_work(memo->candidates);
    return found;
}

/* A job may break a partition's limit and also lack hardware. The hardware is reported, unless the
 * limit is on the same resource and allows even less. */
static bool limit_is_nearer(const struct jc_obstacle *limit, const struct jc_obstacle *hardware)
{
    if (limit->kind == JC_OVER_MAX_MEMORY)
        return hardware->kind == JC_LACKS_MEMORY && limit->most < hardware->most;
    return hardware->kind == JC_TOO_FEW_NODES && limit->most < hardware->most;
}

struct jc_placement jc_place(struct jc_arena *arena, const struct jc_cluster *cluster,
                             const struct jc_limits *limits, const struct jc_request *request,
                             struct jc_place_memo *memo)
{
    const struct jc_partition *partition = limits->partition;
    const struct jc_place_texts *texts = read_texts(arena, cluster, request, memo);
    struct jc_demand demand;
    jc_demand_derive(arena, cluster, partition, request, &texts->parsed, &demand);
    struct jc_placement placement = {
        .fit = JC_MAY_FIT, .work = WORK_OF_PLACEMENT, .texts_work = texts->work, .texts = texts};
    /* A partition with no nodes may be waiting for dynamic ones, and -N0 needs none. */
    if (!partition || !partition->kind_count || request->min_nodes == 0) {
        demand.partition = NULL;
        placement.shape = jc_shape_asked(&demand);
        return placement;
    }

    struct jc_obstacle limit = {0};
    bool allowed =
        jc_within_memory_limit(&demand, &limit) && jc_within_node_limits(&demand, limits, &limit);
    bool found = find_nodes(arena, cluster, limits, &demand, memo, &placement);
    if (found && allowed) {
        placement.obstacle = (struct jc_obstacle){0};
        return placement;
    }
    placement.fit = JC_NEVER_FITS;
    if (!allowed && (found || limit_is_nearer(&limit, &placement.obstacle)))
        placement.obstacle = limit;
    if (!found)
        placement.shape = jc_shape_asked(&demand);
    return placement;
}

struct jc_tres_counter jc_place_counter(struct jc_arena *arena, const struct jc_cluster *cluster,
                                        const struct jc_limits *limits,
                                        const struct jc_request *request,
                                        const struct jc_placement *placement)
{
    const struct jc_place_texts *texts = placement->texts;
    const struct jc_node_lists *lists = &texts->lists;
    struct jc_tres_counter counter = {arena, cluster, .named_nodes = lists->named};
    jc_demand_derive(arena, cluster, limits->partition, request, &texts->parsed, &counter.demand);
    JC_EACH (kind, limits->partition->kinds, limits->partition->kind_count) {
        size_t index = (size_t)(*kind - cluster->kinds);
        struct jc_gpu_share share;
        struct jc_obstacle lack;
        if ((lists->named < placement->shape.max_nodes || !lists->named ||
             lists->kinds[index].named) &&
            (!limits->reserved_nodes || limits->reserved_nodes[index]) &&
            jc_set_has(texts->constraint.any, index) &&
            jc_node_suits(&counter.demand, &(*kind)->hardware, &share, &lack))
            *JC_APPEND(arena, counter.nodes, counter.node_count) = &(*kind)->hardware;
    }
    return counter;
}
