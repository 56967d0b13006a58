/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/pools.h"

#include <string.h>

#include "lib/place/supply.h"

enum {
    POOLED_PER_UNIT = 16 /* adding this many kinds to pools is as much work as testing one */
};

struct candidate {
    size_t pool;
    int64_t nodes;
    int64_t required;
    int64_t memory;
};

struct jc_candidates {
    struct jc_arena *arena;
    const struct jc_cluster *cluster;
    const struct jc_node_lists *lists;

    /* Sets of kinds. Work is counted only for those in `counted`. That leaves out kinds that differ
     * from another only in topology, so that the plugin and the command count the same work. */
    uint64_t *kinds;
    uint64_t *required;
    uint64_t *counted;
    struct candidate *by_kind;

    /* The pools, in the order found. `order` has those that give most first. */
    size_t pool_count;
    size_t width; /* of one pool's amounts */
    int64_t *amounts;
    size_t amounts_room;
    size_t *order;
    struct jc_pool *sums;
    struct jc_pool *filled;

    int64_t tested;
    int64_t pooled;
};

struct jc_candidates *jc_candidates_new(struct jc_arena *arena, const struct jc_cluster *cluster)
{
    struct jc_candidates *candidates = JC_NEW(arena, struct jc_candidates);
    *candidates = (struct jc_candidates){
        .arena = arena,
        .cluster = cluster,
        .kinds = JC_NEW_ARRAY(arena, uint64_t, jc_set_words(cluster)),
        .required = JC_NEW_ARRAY(arena, uint64_t, jc_set_words(cluster)),
        .counted = JC_NEW_ARRAY(arena, uint64_t, jc_set_words(cluster)),
        .by_kind = JC_NEW_ARRAY(arena, struct candidate, cluster->kind_count),
        .order = JC_NEW_ARRAY(arena, size_t, cluster->kind_count),
        .sums = JC_NEW_ARRAY(arena, struct jc_pool, cluster->kind_count),
        .filled = JC_NEW_ARRAY(arena, struct jc_pool, cluster->kind_count),
    };
    return candidates;
}

static void measure(const struct jc_demand *demand, const struct jc_constraint *constraint,
                    const struct jc_hardware *node, size_t kind, int64_t *amounts)
{
    amounts[JC_GIVES_TASKS] = demand->tasks > 1 ? jc_node_tasks(demand, node) : 0;
    amounts[JC_GIVES_CPUS] = jc_node_cpus(demand, node);
    amounts[JC_GIVES_GPUS] = demand->whole_nodes ? jc_gres_count(node->gres, "gpu", NULL) : 0;
    amounts[JC_MAY_GIVE_LESS] = jc_node_may_give_less(demand, node);
    uint64_t counted = 0;
    for (size_t i = 0; i < demand->counted_count; i++)
        counted |= (uint64_t)jc_set_has(constraint->counted[i], kind) << i;
    amounts[JC_GIVES_COUNTED] = (int64_t)counted;
    for (size_t i = 0; i < demand->gres_count; i++)
        amounts[JC_GIVES_GRES + i] =
            demand->gres[i].per_job ? jc_node_gres(demand, node, &demand->gres[i]) : 0;
}

static int64_t *amounts_of(const struct jc_candidates *candidates, size_t pool)
{
    return candidates->amounts + pool * candidates->width;
}

/* Returns the pool whose amounts equal those just measured, and adds one if there is none. The
 * caller has put the new amounts in the slot after the last pool's. */
static size_t find_pool(struct jc_candidates *candidates)
{
    const int64_t *amounts = amounts_of(candidates, candidates->pool_count);
    size_t *order = candidates->order;
    size_t low = 0;
    for (size_t high = candidates->pool_count; low < high;) {
        size_t middle = (low + high) / 2;
        const int64_t *other = amounts_of(candidates, order[middle]);
        size_t i = 0;
        while (i < candidates->width && amounts[i] == other[i])
            i++;
        if (i == candidates->width)
            return order[middle];
        if (amounts[i] > other[i])
            high = middle;
        else
            low = middle + 1;
    }
    memmove(order + low + 1, order + low, (candidates->pool_count - low) * sizeof *order);
    order[low] = candidates->pool_count;
    return candidates->pool_count++;
}

static struct candidate count_nodes(const struct jc_node_lists *lists,
                                    const struct jc_node_kind *kind, size_t index)
{
    struct candidate candidate = {.nodes = (int64_t)kind->names.count,
                                  .memory = jc_node_memory(&kind->hardware)};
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

static bool lacks_features(struct jc_obstacle *lack)
{
    *lack =
        (struct jc_obstacle){.kind = JC_LACKS_FEATURES, .field = JC_FIELD_CONSTRAINT, .asked = 1};
    return false;
}

static bool suits(const struct jc_demand *demand, const struct jc_constraint *constraint,
                  const struct jc_hardware *node, size_t kind, struct jc_obstacle *lack)
{
    return jc_set_has(constraint->any, kind) ? jc_node_suits(demand, node, lack)
                                             : lacks_features(lack);
}

static bool has_kind(const struct jc_partition *partition, const struct jc_node_kind *kind)
{
    JC_EACH (member, partition->kinds, partition->kind_count)
        if (*member == kind)
            return true;
    return false;
}

/* Every node of --nodelist must be a candidate, unless the job is to choose among them. */
static bool find_required(struct jc_candidates *candidates, const struct jc_demand *demand,
                          const struct jc_constraint *constraint, struct jc_obstacle *obstacle)
{
    const struct jc_node_lists *lists = candidates->lists;
    if (!lists->named || lists->to_choose_from)
        return true;
    for (size_t i = 0; i < candidates->cluster->kind_count; i++) {
        const struct jc_node_kind *kind = &candidates->cluster->kinds[i];
        const char *name = lists->kinds[i].first_named;
        if (!name)
            continue;
        jc_set_add(candidates->required, i);
        if (jc_set_has(candidates->kinds, i))
            continue;
        if (!has_kind(demand->partition, kind))
            return jc_blame(obstacle, JC_NODE_ELSEWHERE, JC_FIELD_NODELIST, name);
        suits(demand, constraint, &kind->hardware, i, obstacle);
        obstacle->node = name;
        return false;
    }
    return true;
}

static void start_over(struct jc_candidates *candidates, const struct jc_demand *demand)
{
    size_t bytes = jc_set_words(candidates->cluster) * sizeof(uint64_t);
    memset(candidates->kinds, 0, bytes);
    memset(candidates->required, 0, bytes);
    memset(candidates->counted, 0, bytes);
    candidates->pool_count = 0;
    candidates->tested = candidates->pooled = 0;
    candidates->width = JC_GIVES_GRES + demand->gres_count;
    size_t room = candidates->width * candidates->cluster->kind_count;
    if (room > candidates->amounts_room) {
        candidates->amounts = JC_NEW_ARRAY(candidates->arena, int64_t, room);
        candidates->amounts_room = room;
    }
}

bool jc_candidates_find(struct jc_candidates *candidates, const struct jc_demand *demand,
                        const struct jc_constraint *constraint, const struct jc_node_lists *lists,
                        struct jc_obstacle *obstacle)
{
    start_over(candidates, demand);
    candidates->lists = lists;
    struct jc_obstacle nearest = {0};
    JC_EACH (kind, demand->partition->kinds, demand->partition->kind_count) {
        const struct jc_hardware *node = &(*kind)->hardware;
        size_t index = (size_t)(*kind - candidates->cluster->kinds);
        struct candidate candidate = count_nodes(lists, *kind, index);
        struct jc_obstacle lack;
        if (!(*kind)->is_variant) {
            candidates->tested++;
            jc_set_add(candidates->counted, index);
        }
        if (!candidate.nodes)
            continue;
        if (!suits(demand, constraint, node, index, &lack)) {
            if (jc_obstacle_nearer(&lack, &nearest))
                nearest = lack;
            continue;
        }
        measure(demand, constraint, node, index, amounts_of(candidates, candidates->pool_count));
        candidate.pool = find_pool(candidates);
        candidates->by_kind[index] = candidate;
        jc_set_add(candidates->kinds, index);
    }
    if (!find_required(candidates, demand, constraint, obstacle))
        return false;
    if (candidates->pool_count || !nearest.kind)
        return true;
    *obstacle = nearest;
    return false;
}

static size_t first_kind(size_t word, uint64_t bits)
{
    return word * JC_KINDS_PER_WORD + (size_t)__builtin_ctzll(bits);
}

/* Whether the choice has all the required nodes, and any of the candidates. */
static bool has_nodes(const struct jc_candidates *candidates, const uint64_t *choice,
                      struct jc_obstacle *obstacle)
{
    uint64_t shared = 0;
    for (size_t word = 0; word < jc_set_words(candidates->cluster); word++) {
        uint64_t missing = candidates->required[word] & ~choice[word];
        if (missing) {
            lacks_features(obstacle);
            obstacle->node = candidates->lists->kinds[first_kind(word, missing)].first_named;
            return false;
        }
        shared |= candidates->kinds[word] & choice[word];
    }
    return shared || !candidates->pool_count || lacks_features(obstacle);
}

bool jc_pools_fill(struct jc_candidates *candidates, const uint64_t *choice, struct jc_pools *pools,
                   struct jc_obstacle *obstacle)
{
    candidates->pooled += 2;
    if (!has_nodes(candidates, choice, obstacle))
        return false;
    struct jc_pools found = {.items = candidates->filled};
    struct jc_pool *sums = candidates->sums;
    int64_t pooled = POOLED_PER_UNIT + 4 * (int64_t)candidates->pool_count;
    for (size_t word = 0; word < jc_set_words(candidates->cluster); word++) {
        pooled += __builtin_popcountll(candidates->counted[word] & choice[word]);
        for (uint64_t bits = candidates->kinds[word] & choice[word]; bits; bits &= bits - 1) {
            const struct candidate *candidate = &candidates->by_kind[first_kind(word, bits)];
            sums[candidate->pool].nodes += candidate->nodes;
            found.memory = jc_max(found.memory, candidate->memory);
            if (candidate->required) {
                sums[candidate->pool].required += candidate->required;
                found.required_memory = jc_max(found.required_memory, candidate->memory);
            }
        }
    }
    JC_EACH (pool, candidates->order, candidates->pool_count) {
        struct jc_pool sum = sums[*pool];
        if (!sum.nodes)
            continue;
        sums[*pool] = (struct jc_pool){0};
        sum.amounts = amounts_of(candidates, *pool);
        found.items[found.count++] = sum;
        found.nodes += sum.nodes;
        found.required += sum.required;
    }
    candidates->pooled += pooled;
    *pools = found;
    return true;
}

int64_t jc_candidates_work(const struct jc_candidates *candidates)
{
    return candidates->tested + candidates->pooled / POOLED_PER_UNIT;
}
