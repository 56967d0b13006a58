/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/choose.h"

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

/* Pools are few and come nearly in order, which suits a sort by insertion. */
static void put_largest_first(struct jc_pools *pools)
{
    for (size_t i = 1; i < pools->count; i++) {
        struct jc_pool *place = &pools->items[i];
        if (place[-1].gives >= place->gives)
            continue;
        struct jc_pool pool = *place;
        for (; place > pools->items && place[-1].gives < pool.gives; place--)
            *place = place[-1];
        *place = pool;
    }
}

void jc_pools_give(struct jc_pools *pools, size_t amount)
{
    int64_t before = JC_UNLIMITED;
    bool in_order = true;
    JC_EACH (pool, pools->items, pools->count) {
        int64_t gives = pool->amounts[amount];
        in_order &= gives <= before;
        pool->gives = before = gives;
    }
    if (!in_order)
        put_largest_first(pools);
}

struct jc_gathered jc_gather(const struct jc_pools *pools, int64_t wanted, int64_t most_nodes)
{
    struct jc_gathered gathered = {0};
    if (pools->required)
        JC_EACH (pool, pools->items, pools->count)
            take(&gathered, pool->required, pool->gives);
    JC_EACH (pool, pools->items, pools->count) {
        if (gathered.total >= wanted || gathered.nodes >= most_nodes)
            break;
        if (!pool->gives)
            continue;
        int64_t nodes = jc_min(pool->nodes - pool->required, most_nodes - gathered.nodes);
        if (jc_multiply(nodes, pool->gives) > wanted - gathered.total)
            nodes = jc_divide_up(wanted - gathered.total, pool->gives);
        take(&gathered, nodes, pool->gives);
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
 * without the smallest ones, so it can miss a set that needs just the right mix (choose_nodes in
 * 22.05, common_topo_choose_nodes in 24.11 and 26.05). */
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

/* A term such as gpu*2 needs that many nodes with the feature (_get_req_features, 22.05 to
 * 26.05). */
static bool meet_counted_features(struct search *search, const struct jc_demand *demand)
{
    struct jc_pools *all = search->pools;
    bool is_met = true;
    for (size_t i = 0; is_met && i < demand->counted_count; i++) {
        const struct jc_features *term = demand->counted[i];
        const struct jc_pool *with = &all->featured[i];
        struct jc_pool two[] = {
            *with, {.nodes = all->nodes - with->nodes, .required = all->required - with->required}};
        search->pools = &(struct jc_pools){two, two[1].nodes ? 2 : 1, all->nodes, all->required};
        is_met = meet(search, (struct jc_obstacle){.kind = JC_TOO_FEW_FEATURED,
                                                   .field = JC_FIELD_CONSTRAINT,
                                                   .asked = term->nodes,
                                                   .name = term->name});
        search->pools = all;
    }
    return is_met;
}

static bool meet_gres(struct search *search, const struct jc_demand *demand)
{
    JC_EACH (gres, demand->gres, demand->gres_count) {
        if (!gres->per_job)
            continue;
        jc_pools_give(search->pools, JC_GIVES_GRES + (size_t)(gres - demand->gres));
        if (!meet(search, (struct jc_obstacle){.kind = JC_TOO_FEW_GRES,
                                               .field = JC_FIELD_GRES_PER_JOB,
                                               .asked = gres->per_job,
                                               .name = gres->name,
                                               .type = gres->type}))
            return false;
    }
    return true;
}

/* Whether Slurm adds up the nodes' CPUs, and does not ask if each task fits on one. select/linear
 * does, and so does select/cons_tres until it trims each node's CPUs to whole tasks. Older releases
 * trim them only for gres or memory per CPU. */
static bool pools_cpus(const struct jc_demand *demand)
{
    bool trims = (demand->quirks & JC_QUIRK_WHOLE_TASKS_ONLY) || demand->gres_count ||
                 (demand->tracks_memory && demand->tested_per_cpu);
    return !demand->tasks_per_node && (jc_is_linear(demand) || !trims);
}

static bool has_pooled_cpus(struct search *search, const struct jc_demand *demand)
{
    int64_t cpus = jc_multiply(demand->tasks, demand->cpus_per_task);
    jc_pools_give(search->pools, JC_GIVES_CPUS);
    struct jc_gathered gathered = jc_gather(search->pools, cpus, search->choice->most);
    search->choice->fewest = jc_max(search->choice->fewest, gathered.nodes);
    search->choice->doubtful = true;
    return gathered.total >= cpus;
}

static bool meet_tasks(struct search *search, const struct jc_demand *demand)
{
    if (demand->tasks <= 1)
        return true;
    jc_pools_give(search->pools, JC_GIVES_TASKS);
    return meet(search, (struct jc_obstacle){.kind = JC_TOO_FEW_TASKS,
                                             .field = JC_FIELD_NTASKS,
                                             .asked = demand->tasks}) ||
           (pools_cpus(demand) && has_pooled_cpus(search, demand));
}

static bool meet_cpus(struct search *search, const struct jc_demand *demand)
{
    int64_t cpus = jc_max(demand->cpus, demand->cpus_of_gpus);
    if (!cpus)
        return true;
    enum jc_field field =
        cpus == demand->cpus_of_gpus ? JC_FIELD_CPUS_PER_GPU : JC_FIELD_TOTAL_CPUS;
    /* sbatch counts the total from --ntasks, before --ntasks-per-gpu overrides that. */
    if (demand->request->ntasks_per_gpu > 0)
        field = JC_FIELD_NTASKS_PER_GPU;
    jc_pools_give(search->pools, JC_GIVES_TO_TOTAL);
    return meet(search,
                (struct jc_obstacle){.kind = JC_TOO_FEW_CPUS, .field = field, .asked = cpus});
}

/* Slurm gives a job more nodes than tasks only if a feature count or --gpus needs them. */
static bool may_have_idle_nodes(const struct jc_demand *demand)
{
    if (demand->counted_count)
        return !(demand->quirks & JC_QUIRK_TASKS_ARE_MAX_NODES) ||
               demand->request->ntasks_per_gpu > 0;
    unsigned forbidding = JC_QUIRK_NO_IDLE_NODES;
    if (demand->request->ntasks_per_gpu <= 0)
        forbidding |= JC_QUIRK_TASKS_ARE_MAX_NODES;
    return (demand->request->gres_per_job || demand->request->ntasks_per_gpu > 0) &&
           !(demand->quirks & forbidding);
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
    else if (!demand->tasks && demand->tasks_per_node &&
             (demand->quirks & JC_QUIRK_TASKS_ARE_MAX_NODES))
        most = demand->request->max_nodes > 0
                   ? most
                   : jc_min(most, jc_demand_tasks(demand, demand->min_nodes));
    *choice = (struct jc_choice){fewest, jc_max(jc_min(most, pools->nodes), fewest), false};
    struct search search = {.pools = pools, .choice = choice, .obstacle = obstacle};
    if (!meet_counted_features(&search, demand) || !meet_gres(&search, demand) ||
        !meet_tasks(&search, demand) || !meet_cpus(&search, demand))
        return false;
    choice->doubtful |= search.selective > 1 || jc_cpus_follow_tasks(demand);
    JC_EACH (pool, pools->items, pools->count)
        choice->doubtful |= pool->amounts[JC_MAY_GIVE_LESS] != 0;
    return true;
}
