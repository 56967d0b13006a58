/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/start.h"

#include "lib/judge/budget.h"
#include "lib/judge/named.h"
#include "lib/judge/partition_access.h"
#include "lib/judge/records.h"
#include "lib/judge/state.h"
#include "lib/place/limits.h"

/* Options that only arrange a job, in the combinations that some release refuses or never starts.
 */
static jc_fields doubtful_options(const struct jc_request *request,
                                  const struct jc_placement *placement)
{
    const struct jc_shape *shape = &placement->shape;
    int64_t tasks = jc_or_default(request->ntasks, JC_UNLIMITED);
    bool has_mincpus = request->mincpus > jc_max(request->cpus_per_task, 1);
    jc_fields fields = shape->gpus > 0 ? 0 : JC_BIT(MEM_PER_GPU);
    if (placement->fit == JC_MAY_FIT)
        fields |= JC_BIT(NTASKS_PER_GPU) | JC_BIT(CPUS_PER_GPU) | JC_BIT(GRES_PER_SOCKET);
    if (tasks < request->ntasks_per_node)
        fields |= JC_BIT(NTASKS_PER_NODE);
    if (shape->tasks > jc_multiply(shape->gpus, jc_max(request->cpus_per_gpu, 0)))
        fields |= JC_BIT(CPUS_PER_GPU);
    if (tasks < request->ntasks_per_socket || has_mincpus ||
        (request->sharing && request->mem_per_cpu != JC_UNSET))
        fields |= JC_BIT(NTASKS_PER_SOCKET);
    if (request->threads_per_core > 1 && request->cpus_per_task > 1)
        fields |= JC_BIT(THREADS_PER_CORE);
    if (request->overcommit == 1 && shape->gpus > 0)
        fields |= JC_BIT(CORES_PER_SOCKET);
    if (has_mincpus && request->ntasks_per_node == JC_UNSET &&
        (shape->gpus > 0 || request->threads_per_core > 0))
        fields |= JC_BIT(MINCPUS);
    return fields & jc_request_given(request);
}

/* An offer does without those. */
static bool is_sure(const struct jc_request *request, const struct jc_placement *placement,
                    struct jc_obstacle *obstacle)
{
    jc_fields unsure = doubtful_options(request, placement);
    return !unsure || jc_blame(obstacle, JC_IN_DOUBT, jc_first_field(unsure), NULL);
}

/* Slurm raises a job to its partition's MinNodes, but under EnforcePartLimits 24.11 refuses it
 * first. */
static bool names_enough_nodes(const struct jc_limits *limits, const struct jc_request *request,
                               struct jc_obstacle *obstacle)
{
    int64_t nodes = jc_max(request->min_nodes, 1);
    if (nodes < limits->min_nodes)
        *obstacle = (struct jc_obstacle){.kind = JC_UNDER_MIN_NODES,
                                         .field = JC_FIELD_MIN_NODES,
                                         .asked = nodes,
                                         .most = limits->min_nodes};
    return nodes >= limits->min_nodes;
}

bool jc_starts_in(const struct jc_eval_ctx *eval, const struct jc_partition *partition,
                  const struct jc_request *request, enum jc_occasion occasion,
                  struct jc_obstacle *obstacle)
{
    const struct jc_facts *facts = eval->facts;
    const struct jc_limits *limits = jc_eval_limits(eval, partition, request);
    if (!jc_may_charge(facts, limits, request, obstacle) ||
        !jc_licenses_exist(eval->arena, facts, request, obstacle) ||
        !jc_may_use_reservation(eval->arena, facts, limits, request, obstacle) ||
        !jc_may_use(facts, limits, request, obstacle))
        return false;
    struct jc_placement placement = jc_eval_place(eval, partition, request);
    jc_budget_count(eval, &placement);
    *obstacle = placement.obstacle;
    return placement.fit != JC_NEVER_FITS && jc_within_time_limit(limits, request, obstacle) &&
           jc_keeps_bounds(eval, limits, request, occasion, obstacle) &&
           (occasion != JC_WHEN_IDLE || (is_sure(request, &placement, obstacle) &&
                                         names_enough_nodes(limits, request, obstacle)));
}

bool jc_surely_starts(const struct jc_eval_ctx *eval, const struct jc_request *request)
{
    struct jc_eval_ctx other = *eval;
    struct jc_obstacle obstacle;
    if (!jc_knows_qos(eval->facts) && !jc_knows_associations(eval->facts))
        return true;
    jc_eval_set_job(&other, request);
    if (!jc_may_submit(&other, &obstacle))
        return false;
    JC_EACH (there, other.destinations, other.destination_count)
        if (!there->partition ||
            jc_starts_in(&other, there->partition, request, JC_WHEN_IDLE, &obstacle))
            return true;
    return false;
}

static void add_choices(struct jc_arena *arena, const struct jc_association *association,
                        struct jc_map *seen, struct jc_account_choices *choices)
{
    struct jc_strings allowed = jc_association_qos(association);
    for (size_t i = 0; i <= allowed.count; i++) {
        const char *qos = i ? allowed.items[i - 1] : jc_default_qos(association);
        if (!jc_map_put(arena, seen, jc_format(arena, "%s %s", association->account, qos), qos))
            *JC_APPEND(arena, choices->items, choices->count) =
                (struct jc_choice_of_account){association->account, qos};
    }
}

struct jc_account_choices jc_account_choices(struct jc_arena *arena, const struct jc_facts *facts)
{
    struct jc_associations own = jc_own_associations(facts);
    struct jc_account_choices choices = {0};
    struct jc_map seen = {0};
    JC_EACH (association, own.items, own.count)
        if (jc_same_name((*association)->account, facts->user.default_account))
            add_choices(arena, *association, &seen, &choices);
    JC_EACH (association, own.items, own.count)
        add_choices(arena, *association, &seen, &choices);
    return choices;
}
