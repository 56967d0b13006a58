#include "lib/place/place.h"

#include "lib/place/limits.h"
#include "lib/place/shape.h"

enum {
    FEW_KINDS = 16 /* whose pools fit on the stack */
};

static bool is_unknown_feature(const struct jc_features *term, void *context)
{
    const struct jc_cluster *cluster = *(const struct jc_cluster **)context;
    if (!term->name)
        return false;
    JC_EACH (kind, cluster->kinds, cluster->kind_count)
        if (jc_strings_contain(kind->hardware.features, term->name))
            return false;
    return true;
}

/* Slurm refuses a name that no node has, even as one of several alternatives. */
static bool features_exist(const struct jc_cluster *cluster, const struct jc_demand *demand,
                           struct jc_obstacle *obstacle)
{
    if (cluster->settings.allows_unknown_features)
        return true;
    const struct jc_features *term =
        jc_features_find(&demand->all_features, is_unknown_feature, &cluster);
    if (term)
        *obstacle = (struct jc_obstacle){.kind = JC_UNKNOWN_FEATURE,
                                         .field = JC_FIELD_CONSTRAINT,
                                         .name = term->name,
                                         .position = term->offset};
    return !term;
}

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

/* Tries each choice of features, and keeps the one that needs the fewest nodes. */
static bool find_nodes(struct jc_arena *arena, const struct jc_cluster *cluster,
                       struct jc_demand *demand, struct jc_list_memo *memo,
                       struct jc_placement *placement)
{
    struct jc_node_lists lists;
    if (!jc_node_lists_read(arena, cluster, demand, memo, &lists, &placement->obstacle) ||
        !features_exist(cluster, demand, &placement->obstacle) ||
        !gres_reach_each_node(demand, &placement->obstacle))
        return false;

    struct jc_pool few[FEW_KINDS];
    size_t kinds = demand->partition->kind_count;
    struct jc_pools pools = {
        .items = kinds <= FEW_KINDS ? few : JC_NEW_ARRAY(arena, struct jc_pool, kinds)};
    size_t choices = jc_features_choices(&demand->features);
    bool found = false;
    for (size_t i = 0; i < choices; i++) {
        struct jc_obstacle obstacle;
        struct jc_choice choice;
        if (!jc_pools_fill(cluster, demand, i, &lists, &pools, &obstacle) ||
            !jc_choose_nodes(demand, &pools, &choice, &obstacle)) {
            if (jc_obstacle_nearer(&obstacle, &placement->obstacle))
                placement->obstacle = obstacle;
        } else if (!found || choice.fewest < placement->shape.nodes) {
            found = true;
            placement->fit = choice.doubtful || demand->doubtful ? JC_MAY_FIT : JC_FITS;
            placement->shape = jc_shape_placed(demand, &pools, choice);
        }
    }
    return found;
}

/* Hardware is the better reason, except that a limit below it is the most that is to be had. */
static bool limit_is_nearer(const struct jc_obstacle *limit, const struct jc_obstacle *hardware)
{
    if (limit->kind == JC_OVER_MAX_MEMORY)
        return hardware->kind == JC_LACKS_MEMORY && limit->most < hardware->most;
    return hardware->kind == JC_TOO_FEW_NODES && limit->most < hardware->most;
}

struct jc_placement jc_place(struct jc_arena *arena, const struct jc_cluster *cluster,
                             const struct jc_partition *partition, const struct jc_request *request,
                             struct jc_list_memo *memo)
{
    struct jc_demand demand;
    jc_demand_read(arena, cluster, cluster ? partition : NULL, request, &demand);
    struct jc_placement placement = {.fit = JC_MAY_FIT};
    /* A partition with no nodes may be waiting for dynamic ones, and -N0 needs none. */
    if (!cluster || !partition || !partition->kind_count || request->min_nodes == 0) {
        demand.partition = NULL;
        placement.shape = jc_shape_asked(&demand);
        return placement;
    }

    struct jc_obstacle limit = {0};
    bool allowed =
        jc_within_memory_limit(&demand, &limit) && jc_within_node_limits(&demand, &limit);
    bool found = find_nodes(arena, cluster, &demand, memo, &placement);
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
