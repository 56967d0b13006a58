#include "lib/place/pools.h"

#include <string.h>

#include "lib/place/supply.h"
#include "lib/syntax/hostlist.h"

struct jc_list_reading {
    const char *nodelist;
    const char *exclude;
    struct jc_node_lists lists;
    struct jc_obstacle obstacle;
    bool valid;
    bool doubtful;
};

/* A path stands for a file of names, and newer releases put a topology's names in braces. */
static struct jc_strings names_in(struct jc_arena *arena, struct jc_list_reading *reading,
                                  const char *text)
{
    struct jc_strings names = {0};
    if (!text || !*text)
        return names;
    if (strpbrk(text, "/{*") || jc_equal(text, "ALL") || jc_equal(text, "localhost") ||
        jc_hostlist_expand(arena, text, &names)) {
        reading->doubtful = true;
        return (struct jc_strings){0};
    }
    return names;
}

/* `seen` maps each name so far to the list that had it. */
static bool count_names(struct jc_arena *arena, const struct jc_cluster *cluster,
                        enum jc_field field, struct jc_strings names, struct jc_map *seen,
                        struct jc_node_lists *lists, struct jc_obstacle *obstacle)
{
    JC_EACH (name, names.items, names.count) {
        const struct jc_node_kind *kind = jc_cluster_node(cluster, *name);
        if (!kind)
            return jc_blame(obstacle, JC_UNKNOWN_NODE, field, *name);
        const void *before = jc_map_put(arena, seen, *name, &jc_field_table[field]);
        if (before == &jc_field_table[field])
            continue;
        struct jc_listed *listed = &lists->kinds[kind - cluster->kinds];
        if (before && !lists->in_both)
            lists->in_both = *name;
        listed->both += before != NULL;
        if (field == JC_FIELD_EXCLUDE) {
            listed->excluded++;
            continue;
        }
        lists->named++;
        if (!listed->named++)
            listed->first_named = *name;
    }
    return true;
}

static bool read_lists(struct jc_arena *arena, const struct jc_cluster *cluster,
                       struct jc_list_reading *reading)
{
    struct jc_strings named = names_in(arena, reading, reading->nodelist);
    struct jc_strings excluded = names_in(arena, reading, reading->exclude);
    if (!named.count && !excluded.count)
        return true;
    struct jc_map seen = {0};
    struct jc_node_lists *lists = &reading->lists;
    lists->kinds = JC_NEW_ARRAY(arena, struct jc_listed, cluster->kind_count);
    return count_names(arena, cluster, JC_FIELD_NODELIST, named, &seen, lists,
                       &reading->obstacle) &&
           count_names(arena, cluster, JC_FIELD_EXCLUDE, excluded, &seen, lists,
                       &reading->obstacle);
}

static const struct jc_list_reading *recall(struct jc_arena *arena,
                                            const struct jc_cluster *cluster,
                                            const struct jc_request *request,
                                            struct jc_list_memo *memo)
{
    JC_EACH (known, memo->items, memo->count)
        if (known->nodelist == request->nodelist && known->exclude == request->exclude)
            return known;
    struct jc_list_reading *reading = JC_APPEND(arena, memo->items, memo->count);
    *reading = (struct jc_list_reading){.nodelist = request->nodelist, .exclude = request->exclude};
    reading->valid = read_lists(arena, cluster, reading);
    return reading;
}

bool jc_node_lists_read(struct jc_arena *arena, const struct jc_cluster *cluster,
                        struct jc_demand *demand, struct jc_list_memo *memo,
                        struct jc_node_lists *lists, struct jc_obstacle *obstacle)
{
    *lists = (struct jc_node_lists){0};
    if (!demand->request->nodelist && !demand->request->exclude)
        return true;
    const struct jc_list_reading *reading = recall(arena, cluster, demand->request, memo);
    demand->doubtful |= reading->doubtful;
    if (!reading->valid) {
        *obstacle = reading->obstacle;
        return false;
    }
    *lists = reading->lists;
    /* From 23.02 the job gets some of them. Before that sbatch refuses the list, or trims it. */
    bool is_range =
        demand->request->min_nodes > 0 && !(demand->quirks & JC_QUIRK_RANGE_TAKES_NODELIST);
    int64_t needed = is_range ? demand->request->min_nodes : demand->max_nodes;
    lists->to_choose_from =
        lists->named > needed || (demand->tasks && lists->named > demand->tasks);
    demand->doubtful |= lists->to_choose_from;
    return lists->to_choose_from || !lists->in_both ||
           jc_blame(obstacle, JC_NODE_EXCLUDED, JC_FIELD_EXCLUDE, lists->in_both);
}

static bool has_kind(const struct jc_partition *partition, const struct jc_node_kind *kind)
{
    JC_EACH (member, partition->kinds, partition->kind_count)
        if (*member == kind)
            return true;
    return false;
}

static bool required_nodes_suit(const struct jc_cluster *cluster, const struct jc_demand *demand,
                                size_t choice, const struct jc_node_lists *lists,
                                struct jc_obstacle *obstacle)
{
    if (!lists->named || lists->to_choose_from)
        return true;
    for (size_t i = 0; i < cluster->kind_count; i++) {
        const char *name = lists->kinds[i].first_named;
        if (!name)
            continue;
        if (!has_kind(demand->partition, &cluster->kinds[i]))
            return jc_blame(obstacle, JC_NODE_ELSEWHERE, JC_FIELD_NODELIST, name);
        if (!jc_node_suits(demand, choice, &cluster->kinds[i].hardware, obstacle)) {
            obstacle->node = name;
            return false;
        }
    }
    return true;
}

static struct jc_pool pool_of(const struct jc_cluster *cluster, const struct jc_node_lists *lists,
                              const struct jc_node_kind *kind)
{
    struct jc_pool pool = {.hardware = &kind->hardware, .nodes = (int64_t)kind->names.count};
    if (!lists->kinds)
        return pool;
    const struct jc_listed *listed = &lists->kinds[kind - cluster->kinds];
    pool.nodes =
        lists->to_choose_from ? listed->named - listed->both : pool.nodes - listed->excluded;
    pool.required = lists->to_choose_from ? 0 : listed->named;
    return pool;
}

bool jc_pools_fill(const struct jc_cluster *cluster, const struct jc_demand *demand, size_t choice,
                   const struct jc_node_lists *lists, struct jc_pools *pools,
                   struct jc_obstacle *obstacle)
{
    *pools = (struct jc_pools){.items = pools->items};
    if (!required_nodes_suit(cluster, demand, choice, lists, obstacle))
        return false;
    struct jc_obstacle nearest = {0};
    JC_EACH (kind, demand->partition->kinds, demand->partition->kind_count) {
        struct jc_pool pool = pool_of(cluster, lists, *kind);
        struct jc_obstacle lack;
        if (!pool.nodes)
            continue;
        if (jc_node_suits(demand, choice, pool.hardware, &lack)) {
            pools->items[pools->count++] = pool;
            pools->nodes += pool.nodes;
            pools->required += pool.required;
        } else if (jc_obstacle_nearer(&lack, &nearest)) {
            nearest = lack;
        }
    }
    if (pools->count || !nearest.kind)
        return true;
    *obstacle = nearest;
    return false;
}
