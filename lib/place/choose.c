#include "lib/place/choose.h"

#include "lib/place/supply.h"

struct search {
    struct jc_pools *pools;
    struct jc_choice *choice;
    struct jc_obstacle *obstacle;
    int selective; /* needs that only some sets of nodes meet */
};

static void take(struct jc_gathered *gathered, int64_t nodes, int64_t gives)
{
    if (nodes <= 0)
        return;
    gathered->smallest = gathered->nodes ? jc_min(gathered->smallest, gives) : gives;
    gathered->nodes += nodes;
    gathered->total = jc_add(gathered->total, jc_multiply(nodes, gives));
    gathered->largest = jc_max(gathered->largest, gives);
}

/* The most that a spare node gives, up to `ceiling`, and how many give that. */
static int64_t best_spare(const struct jc_pools *pools, int64_t ceiling, int64_t *nodes)
{
    int64_t best = 0;
    *nodes = 0;
    JC_EACH (pool, pools->items, pools->count) {
        if (pool->gives > ceiling || pool->gives < best || pool->nodes == pool->required)
            continue;
        *nodes = (pool->gives == best ? *nodes : 0) + pool->nodes - pool->required;
        best = pool->gives;
    }
    return best;
}

struct jc_gathered jc_gather(const struct jc_pools *pools, int64_t wanted, int64_t most_nodes)
{
    struct jc_gathered gathered = {0};
    if (pools->required)
        JC_EACH (pool, pools->items, pools->count)
            take(&gathered, pool->required, pool->gives);
    int64_t ceiling = JC_UNLIMITED;
    while (gathered.total < wanted && gathered.nodes < most_nodes) {
        int64_t nodes = 0;
        int64_t gives = best_spare(pools, ceiling, &nodes);
        if (!gives)
            break;
        nodes = jc_min(nodes, most_nodes - gathered.nodes);
        take(&gathered, jc_min(nodes, jc_divide_up(wanted - gathered.total, gives)), gives);
        ceiling = gives - 1;
    }
    return gathered;
}

static bool any_nodes_will_do(const struct search *search, int64_t wanted)
{
    JC_EACH (pool, search->pools->items, search->pools->count)
        if (jc_multiply(pool->gives, search->choice->most) < wanted)
            return search->choice->most == search->pools->nodes;
    return true;
}

/* Slurm does not look for the best set. It takes nodes as they come, and on failing tries again
 * without the smallest ones, so it can miss a set that needs just the right mix. */
static bool slurm_finds(const struct search *search, int64_t wanted, int64_t smallest)
{
    int64_t candidates = 0;
    JC_EACH (pool, search->pools->items, search->pools->count)
        candidates += pool->gives >= smallest ? pool->nodes : 0;
    int64_t most = search->choice->most;
    return candidates <= most || jc_multiply(smallest, most) >= wanted;
}

/* `need` says what is asked, and becomes the obstacle if the pools' `gives` fall short of it. */
static bool meet(struct search *search, struct jc_obstacle need)
{
    struct jc_gathered gathered = jc_gather(search->pools, need.asked, search->choice->most);
    if (gathered.total < need.asked) {
        need.most = gathered.total;
        need.units = search->choice->most < search->pools->nodes ? search->choice->most : 0;
        *search->obstacle = need;
        return false;
    }
    search->choice->fewest = jc_max(search->choice->fewest, gathered.nodes);
    if (!any_nodes_will_do(search, need.asked)) {
        search->selective++;
        search->choice->doubtful |= !slurm_finds(search, need.asked, gathered.smallest);
    }
    return true;
}

static bool meet_counted_features(struct search *search, const struct jc_demand *demand)
{
    for (size_t i = 0; i < demand->counted_count; i++) {
        const struct jc_features *term = demand->counted[i];
        JC_EACH (pool, search->pools->items, search->pools->count)
            pool->gives = term->bracketed || jc_features_match(term, 0, pool->hardware->features);
        if (!meet(search, (struct jc_obstacle){.kind = JC_TOO_FEW_FEATURED,
                                               .field = JC_FIELD_CONSTRAINT,
                                               .asked = term->nodes,
                                               .name = term->name}))
            return false;
    }
    return true;
}

static bool meet_gres(struct search *search, const struct jc_demand *demand)
{
    JC_EACH (gres, demand->gres, demand->gres_count) {
        if (!gres->per_job)
            continue;
        JC_EACH (pool, search->pools->items, search->pools->count)
            pool->gives = jc_node_gres(demand, pool->hardware, gres);
        if (!meet(search, (struct jc_obstacle){.kind = JC_TOO_FEW_GRES,
                                               .field = JC_FIELD_GRES_PER_JOB,
                                               .asked = gres->per_job,
                                               .name = gres->name,
                                               .type = gres->type}))
            return false;
    }
    return true;
}

static bool meet_tasks(struct search *search, const struct jc_demand *demand)
{
    if (demand->tasks <= 1)
        return true;
    JC_EACH (pool, search->pools->items, search->pools->count)
        pool->gives = jc_node_tasks(demand, pool->hardware);
    return meet(search, (struct jc_obstacle){.kind = JC_TOO_FEW_TASKS,
                                             .field = JC_FIELD_NTASKS,
                                             .asked = demand->tasks});
}

static bool meet_cpus(struct search *search, const struct jc_demand *demand)
{
    if (!demand->cpus)
        return true;
    JC_EACH (pool, search->pools->items, search->pools->count)
        pool->gives = jc_node_cpus(demand, pool->hardware);
    return meet(search, (struct jc_obstacle){.kind = JC_TOO_FEW_CPUS,
                                             .field = JC_FIELD_TOTAL_CPUS,
                                             .asked = demand->cpus});
}

/* Slurm gives a job a node without a task only to make up a count of features, or of devices. */
static bool may_have_idle_nodes(const struct jc_demand *demand)
{
    return demand->counted_count ||
           (demand->request->gres_per_job && !(demand->quirks & JC_QUIRK_NO_IDLE_NODES));
}

bool jc_choose_nodes(const struct jc_demand *demand, struct jc_pools *pools,
                     struct jc_choice *choice, struct jc_obstacle *obstacle)
{
    int64_t fewest = jc_max(demand->min_nodes, pools->required);
    if (pools->nodes < fewest) {
        *obstacle = (struct jc_obstacle){.kind = JC_TOO_FEW_NODES,
                                         .field = JC_FIELD_MIN_NODES,
                                         .asked = fewest,
                                         .most = pools->nodes};
        return false;
    }
    int64_t most = demand->max_nodes;
    if (demand->tasks && !may_have_idle_nodes(demand))
        most = jc_min(most, demand->tasks);
    *choice = (struct jc_choice){fewest, jc_max(jc_min(most, pools->nodes), fewest), false};
    struct search search = {.pools = pools, .choice = choice, .obstacle = obstacle};
    if (!meet_counted_features(&search, demand) || !meet_gres(&search, demand) ||
        !meet_tasks(&search, demand) || !meet_cpus(&search, demand))
        return false;
    choice->doubtful |= search.selective > 1;
    JC_EACH (pool, pools->items, pools->count)
        choice->doubtful |= jc_node_may_give_less(demand, pool->hardware);
    return true;
}
