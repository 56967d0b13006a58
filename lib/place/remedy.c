/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/remedy.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/place/demand.h"
#include "lib/place/near_node.h"
#include "lib/syntax/array.h"
#include "lib/syntax/hostlist.h"

enum {
    MOST_MODELS = 6 /* other models of a device that are worth trying */
};

struct search {
    struct jc_arena *arena;
    const struct jc_cluster *cluster;
    const struct jc_request *request;
    const struct jc_obstacle *obstacle;
    struct jc_demand demand;
    struct jc_remedies remedies;
};

/* A copy of the request to change. sbatch derives the total of CPUs anew. */
static struct jc_request *propose(struct search *search)
{
    struct jc_request *copy =
        JC_APPEND(search->arena, search->remedies.items, search->remedies.count);
    *copy = *search->request;
    copy->total_cpus = JC_UNSET;
    return copy;
}

static void propose_value(struct search *search, enum jc_field field, int64_t number)
{
    if (number > 0)
        jc_request_set(propose(search), field, JC_NUMBER_VALUE(number));
}

static void propose_without(struct search *search, enum jc_field field)
{
    jc_request_set(propose(search), field, JC_NO_VALUE);
}

/* Whether the tasks are just those of --ntasks-per-node, so that they should follow it. */
static bool tasks_follow_nodes(const struct jc_request *request)
{
    return request->ntasks_per_node > 0 &&
           request->ntasks == jc_multiply(request->ntasks_per_node, jc_max(request->min_nodes, 1));
}

static void propose_nodes(struct search *search, int64_t nodes)
{
    if (nodes <= 0)
        return;
    struct jc_request *changed = propose(search);
    if (tasks_follow_nodes(changed))
        changed->ntasks = jc_multiply(changed->ntasks_per_node, nodes);
    else if (changed->gres_per_task && changed->ntasks == changed->min_nodes)
        changed->ntasks = nodes; /* as sbatch derives it */
    else if (changed->ntasks != JC_UNSET)
        changed->ntasks = jc_max(changed->ntasks, nodes);
    changed->min_nodes = changed->max_nodes = nodes;
}

static void propose_tasks(struct search *search, int64_t tasks)
{
    if (tasks <= 0)
        return;
    struct jc_request *changed = propose(search);
    changed->ntasks = tasks;
    changed->min_nodes = jc_min(changed->min_nodes, tasks);
    changed->max_nodes = jc_min(changed->max_nodes, tasks);
}

static void propose_tasks_per_node(struct search *search, int64_t tasks)
{
    if (tasks <= 0 || search->request->ntasks_per_node <= tasks)
        return;
    struct jc_request *changed = propose(search);
    if (tasks_follow_nodes(changed))
        changed->ntasks = jc_multiply(tasks, jc_max(changed->min_nodes, 1));
    changed->ntasks_per_node = tasks;
}

static void propose_cpus_per_task(struct search *search, int64_t cpus)
{
    if (cpus <= 0 || search->request->cpus_per_task <= cpus)
        return;
    struct jc_request *changed = propose(search);
    if (changed->mincpus == changed->cpus_per_task)
        changed->mincpus = cpus;
    changed->cpus_per_task = cpus;
}

/* As many more nodes as the total needs, going by what those counted gave. */
static void propose_more_nodes(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    if (!obstacle->units || !obstacle->most || search->request->max_nodes == JC_UNSET)
        return;
    struct jc_request *changed = propose(search);
    changed->min_nodes = changed->max_nodes =
        jc_divide_up(jc_multiply(obstacle->asked, obstacle->units), obstacle->most);
    /* sbatch would lower the nodes to the tasks again. */
    if (changed->ntasks != JC_UNSET)
        changed->ntasks = jc_max(changed->ntasks, changed->min_nodes);
}

/* Puts `with` in place of the obstacle's resource. A count of JC_UNSET stays, and 0 removes it. */
static void propose_gres(struct search *search, struct jc_gres with)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    struct jc_gres_list list;
    if (jc_gres_parse(search->arena, jc_request_get(search->request, obstacle->field).text, &list))
        return;
    size_t kept = 0;
    bool found = false;
    JC_EACH (item, list.items, list.count) {
        if (jc_equal(item->name, obstacle->name) && jc_equal(item->type, obstacle->type)) {
            with.count = jc_or_default(with.count, item->count);
            *item = with;
            found = true;
        }
        if (item->count)
            list.items[kept++] = *item;
    }
    list.count = kept;
    if (found)
        jc_request_set(propose(search), obstacle->field,
                       JC_TEXT_VALUE(jc_gres_spell(search->arena, list)));
}

static void add_sorted(struct jc_arena *arena, struct jc_strings *list, const char *text)
{
    if (jc_strings_contain(*list, text))
        return;
    jc_strings_add(arena, list, text);
    for (size_t i = list->count - 1; i > 0 && strcmp(list->items[i - 1], text) > 0; i--) {
        list->items[i] = list->items[i - 1];
        list->items[i - 1] = text;
    }
}

/* The names of all resources, or the models of the one named, of which a node has `least`. */
static struct jc_strings gres_on_offer(const struct search *search, const char *name, int64_t least)
{
    struct jc_strings found = {0};
    JC_EACH (kind, search->cluster->kinds, search->cluster->kind_count)
        JC_EACH (gres, kind->hardware.gres.items, kind->hardware.gres.count)
            if (!name || (gres->type && jc_equal(gres->name, name) && gres->count >= least))
                add_sorted(search->arena, &found, name ? gres->type : gres->name);
    return found;
}

static bool propose_gres_spelling(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    const char *name = jc_nearest(obstacle->name, gres_on_offer(search, NULL, 0));
    const char *type =
        name && obstacle->type ? jc_nearest(obstacle->type, gres_on_offer(search, name, 0)) : NULL;
    if (!name || (obstacle->type && !type) ||
        (jc_equal(name, obstacle->name) && jc_equal(type, obstacle->type)))
        return false;
    propose_gres(search, (struct jc_gres){.name = name, .type = type, .count = JC_UNSET});
    return true;
}

static void remedy_gres(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    struct jc_gres same = {.name = obstacle->name, .type = obstacle->type, .count = obstacle->most};
    if (obstacle->field == JC_FIELD_GRES_PER_TASK)
        same.count /= jc_max(search->demand.tasks_per_node, 1);
    else if (obstacle->field == JC_FIELD_GRES_PER_SOCKET)
        same.count /= jc_max(search->request->sockets_per_node, 1);
    if (!obstacle->most && propose_gres_spelling(search))
        return;
    if (same.count)
        propose_gres(search, same);
    propose_more_nodes(search);
    struct jc_strings models = {0};
    if (obstacle->type)
        models = gres_on_offer(search, obstacle->name,
                               obstacle->kind == JC_LACKS_GRES ? obstacle->asked : 1);
    for (size_t i = 0; i < models.count && i < MOST_MODELS; i++)
        if (!jc_equal(models.items[i], obstacle->type))
            propose_gres(search,
                         (struct jc_gres){obstacle->name, models.items[i], JC_UNSET, false});
    if (!same.count)
        propose_gres(search, same);
}

static void remedy_cpus(struct search *search)
{
    const struct jc_demand *demand = &search->demand;
    enum jc_field field = search->obstacle->field;
    int64_t most = search->obstacle->most;
    int64_t tasks = jc_max(demand->tasks_per_node, 1);
    int64_t memory = jc_multiply(most, demand->partition->memory.max_per_cpu);
    if (field == JC_FIELD_MINCPUS || field == JC_FIELD_MEM) {
        propose_value(search, field, field == JC_FIELD_MEM ? memory : most);
    } else if (field == JC_FIELD_MEM_PER_CPU) {
        int64_t cpus = jc_multiply(tasks, jc_max(search->request->cpus_per_task, 1));
        propose_value(search, field, most / cpus * demand->partition->memory.max_per_cpu);
    } else if (field == JC_FIELD_CPUS_PER_GPU) {
        propose_value(search, field,
                      most / (jc_max(search->obstacle->asked / demand->cpus_per_gpu, 1)));
    } else {
        propose_tasks_per_node(search, most / demand->cpus_per_task);
        propose_cpus_per_task(search, most >= tasks ? most / tasks : most);
    }
}

static void remedy_memory(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    int64_t each = obstacle->most / jc_max(obstacle->units, 1);
    if (each > 0) {
        struct jc_request *changed = propose(search);
        changed->mem = changed->mem_per_cpu = changed->mem_per_gpu = JC_UNSET;
        jc_request_set(changed, obstacle->field, JC_NUMBER_VALUE(each));
    }
    if (obstacle->field != JC_FIELD_MEM_PER_CPU || search->demand.whole_nodes)
        return;
    int64_t cpus = obstacle->most / search->demand.mem_per_cpu;
    propose_tasks_per_node(search, cpus / search->demand.cpus_per_task);
    propose_cpus_per_task(search, cpus / jc_max(search->demand.tasks_per_node, 1));
}

static void remedy_tasks(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    propose_more_nodes(search);
    propose_tasks(search, obstacle->most);
    propose_cpus_per_task(search, jc_multiply(search->demand.cpus_per_task, obstacle->most) /
                                      obstacle->asked);
}

static void remedy_feature(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    const char *text = search->request->constraint;
    struct jc_nearest nearest = {.typed = obstacle->name};
    JC_EACH (kind, search->cluster->kinds, search->cluster->kind_count)
        JC_EACH (feature, kind->hardware.features.items, kind->hardware.features.count)
            jc_nearest_offer(&nearest, *feature);
    const char *mended = NULL;
    if (nearest.best)
        mended = jc_format(search->arena, "%.*s%s%s", (int)obstacle->position, text, nearest.best,
                           text + obstacle->position + strlen(obstacle->name));
    propose(search)->constraint = mended;
}

/* People write a comma for "or". */
static void remedy_features(struct search *search)
{
    char *text = jc_copy(search->arena, search->request->constraint);
    if (strchr(text, ',')) {
        for (char *comma = strchr(text, ','); comma; comma = strchr(comma, ','))
            *comma = '|';
        propose(search)->constraint = text;
    }
    propose_without(search, JC_FIELD_CONSTRAINT);
}

static void remedy_partition(struct search *search)
{
    const char *typed = search->obstacle->name;
    struct jc_nearest nearest = {.typed = typed};
    JC_EACH (partition, search->cluster->partitions, typed ? search->cluster->partition_count : 0)
        jc_nearest_offer(&nearest, partition->name);
    if (!nearest.best)
        return;
    struct jc_strings names = jc_split(search->arena, search->request->partition, ",");
    JC_EACH (name, names.items, names.count)
        if (jc_equal(*name, typed))
            *name = nearest.best;
    propose(search)->partition = jc_join(search->arena, names, ",");
}

/* One wrong name may be a slip. Several are rather a range that runs past the last node. */
static void remedy_node(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    struct jc_strings typed = {0};
    struct jc_strings known = {0};
    jc_hostlist_expand(search->arena, jc_request_get(search->request, obstacle->field).text,
                       &typed);
    JC_EACH (name, typed.items, typed.count)
        if (jc_cluster_node(search->cluster, *name))
            jc_strings_add(search->arena, &known, *name);
    const char *meant = known.count + 1 == typed.count
                            ? jc_near_node(search->arena, search->cluster, obstacle->name)
                            : NULL;
    if (meant)
        jc_strings_add(search->arena, &known, meant);
    if (known.count)
        jc_request_set(propose(search), obstacle->field,
                       JC_TEXT_VALUE(jc_hostlist_compress(search->arena, known)));
    propose_without(search, obstacle->field);
}

/* The part of a range that is within the limit, or else as many tasks numbered from 0. */
static void remedy_array(struct search *search)
{
    struct jc_arena *arena = search->arena;
    const char *text = search->request->array;
    int64_t limit = search->obstacle->most;
    struct jc_array array;
    if (!limit || jc_array_parse(arena, text, &array)) {
        propose_without(search, JC_FIELD_ARRAY);
        return;
    }
    bool is_range = array.size == array.highest - array.lowest + 1;
    if (is_range && array.lowest < limit)
        propose(search)->array = jc_array_first(arena, text, limit - array.lowest);
    if (is_range && array.lowest < limit && array.size > limit)
        return;
    const char *throttle = array.throttle ? jc_format(arena, "%%%" PRId64, array.throttle) : "";
    const char *all = jc_format(arena, "0-%" PRId64 "%s", limit - 1, throttle);
    propose(search)->array = jc_array_first(arena, all, jc_min(array.size, limit));
}

static void remedy_node_count(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    if (obstacle->field == JC_FIELD_NTASKS) {
        struct jc_request *changed = propose(search);
        changed->min_nodes = search->demand.min_nodes;
        changed->max_nodes = obstacle->most;
        return;
    }
    propose_nodes(search, obstacle->most);
    if (obstacle->kind == JC_TOO_FEW_NODES && search->request->exclude)
        propose_without(search, JC_FIELD_EXCLUDE);
}

static void leave_out(struct search *search)
{
    propose_without(search, search->obstacle->field);
}

static void ask_for_the_most(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    jc_request_set(propose(search), obstacle->field,
                   obstacle->most ? JC_NUMBER_VALUE(obstacle->most) : JC_NO_VALUE);
}

/* The others get ask_for_the_most(). */
static void (*const remedies_by_kind[JC_OBSTACLE_KINDS])(struct search *) = {
    [JC_UNKNOWN_PARTITION] = remedy_partition,
    [JC_OVER_MAX_ARRAY_SIZE] = remedy_array,
    [JC_UNKNOWN_NODE] = remedy_node,
    [JC_UNKNOWN_FEATURE] = remedy_feature,
    [JC_NODE_EXCLUDED] = leave_out,
    [JC_MORE_NODES_THAN_GRES] = remedy_node_count,
    [JC_NODE_ELSEWHERE] = leave_out,
    [JC_LACKS_FEATURES] = remedy_features,
    [JC_LACKS_GRES] = remedy_gres,
    [JC_LACKS_CPUS] = remedy_cpus,
    [JC_LACKS_MEMORY] = remedy_memory,
    [JC_TOO_FEW_NODES] = remedy_node_count,
    [JC_TOO_FEW_FEATURED] = leave_out,
    [JC_TOO_FEW_GRES] = remedy_gres,
    [JC_TOO_FEW_TASKS] = remedy_tasks,
    [JC_TOO_FEW_CPUS] = propose_more_nodes,
    [JC_UNDER_MIN_NODES] = remedy_node_count,
    [JC_OVER_MAX_NODES] = remedy_node_count,
    [JC_OVER_MAX_MEMORY] = remedy_memory,
};

static void remedy(struct search *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    /* These shape a job without sizing it, so leaving one out is the nearest request. */
    if (JC_FIELD_BIT(obstacle->field) & (JC_BIT(SHARING) | JC_BIT(NTASKS_PER_SOCKET) |
                                         JC_BIT(NTASKS_PER_CORE) | JC_BIT(NTASKS_PER_GPU)))
        leave_out(search);
    void (*own)(struct search *) = remedies_by_kind[obstacle->kind];
    (own ? own : ask_for_the_most)(search);
}

struct jc_remedies jc_remedies(struct jc_arena *arena, const struct jc_misfit *misfit)
{
    struct search search = {.arena = arena,
                            .cluster = misfit->cluster,
                            .request = misfit->request,
                            .obstacle = &misfit->obstacle};
    /* Which other accounts and QOS the user has is not known, so only a move can help. */
    if (jc_obstacle_bars(&misfit->obstacle))
        return search.remedies;
    jc_demand_read(arena, misfit->cluster, misfit->partition, misfit->request, &search.demand);
    /* It may be only the node that is wrong. */
    if (misfit->obstacle.node)
        propose_without(&search, JC_FIELD_NODELIST);
    remedy(&search);
    return search.remedies;
}
