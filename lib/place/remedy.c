/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/remedy.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/place/near_node.h"
#include "lib/place/propose.h"
#include "lib/syntax/array.h"
#include "lib/syntax/hostlist.h"

enum {
    MOST_MODELS = 6 /* other models of a device that are worth trying */
};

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
static struct jc_strings gres_on_offer(const struct jc_proposals *search, const char *name,
                                       int64_t least)
{
    struct jc_strings found = {0};
    JC_EACH (kind, search->cluster->kinds, search->cluster->kind_count)
        JC_EACH (gres, kind->hardware.gres.items, kind->hardware.gres.count)
            if (!name || (gres->type && jc_equal(gres->name, name) && gres->count >= least))
                add_sorted(search->arena, &found, name ? gres->type : gres->name);
    return found;
}

static bool propose_gres_spelling(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    const char *name = jc_nearest(obstacle->name, gres_on_offer(search, NULL, 0));
    const char *type =
        name && obstacle->type ? jc_nearest(obstacle->type, gres_on_offer(search, name, 0)) : NULL;
    if (!name || (obstacle->type && !type) ||
        (jc_equal(name, obstacle->name) && jc_equal(type, obstacle->type)))
        return false;
    jc_propose_gres(search, (struct jc_gres){.name = name, .type = type, .count = JC_UNSET});
    return true;
}

static void remedy_gres(struct jc_proposals *search)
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
        jc_propose_gres(search, same);
    jc_propose_more_nodes(search);
    struct jc_strings models = {0};
    if (obstacle->type)
        models = gres_on_offer(search, obstacle->name,
                               obstacle->kind == JC_LACKS_GRES ? obstacle->asked : 1);
    for (size_t i = 0; i < models.count && i < MOST_MODELS; i++)
        if (!jc_equal(models.items[i], obstacle->type))
            jc_propose_gres(search,
                            (struct jc_gres){obstacle->name, models.items[i], JC_UNSET, false});
    if (!same.count)
        jc_propose_gres(search, same);
}

static void remedy_cpus(struct jc_proposals *search)
{
    const struct jc_demand *demand = &search->demand;
    enum jc_field field = search->obstacle->field;
    int64_t most = search->obstacle->most;
    int64_t tasks = jc_max(demand->tasks_per_node, 1);
    int64_t memory = jc_multiply(most, demand->partition->memory.max_per_cpu);
    if (field == JC_FIELD_MINCPUS || field == JC_FIELD_MEM) {
        jc_propose_value(search, field, field == JC_FIELD_MEM ? memory : most);
    } else if (field == JC_FIELD_MEM_PER_CPU) {
        int64_t cpus = jc_multiply(tasks, jc_max(search->request->cpus_per_task, 1));
        jc_propose_value(search, field, most / cpus * demand->partition->memory.max_per_cpu);
    } else if (field == JC_FIELD_CPUS_PER_GPU) {
        jc_propose_value(search, field,
                         most / (jc_max(search->obstacle->asked / demand->cpus_per_gpu, 1)));
    } else {
        jc_propose_tasks_per_node(search, most / demand->cpus_per_task);
        jc_propose_cpus_per_task(search, most >= tasks ? most / tasks : most);
    }
}

static void remedy_memory(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    int64_t each = obstacle->most / jc_max(obstacle->units, 1);
    if (each > 0) {
        struct jc_request *changed = jc_propose(search);
        changed->mem = changed->mem_per_cpu = changed->mem_per_gpu = JC_UNSET;
        jc_request_set(changed, obstacle->field, JC_NUMBER_VALUE(each));
    }
    if (obstacle->field != JC_FIELD_MEM_PER_CPU || search->demand.whole_nodes)
        return;
    int64_t cpus = obstacle->most / search->demand.tested_per_cpu;
    jc_propose_tasks_per_node(search, cpus / search->demand.cpus_per_task);
    jc_propose_cpus_per_task(search, cpus / jc_max(search->demand.tasks_per_node, 1));
}

static void remedy_tasks(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    jc_propose_more_nodes(search);
    jc_propose_tasks(search, obstacle->most);
    jc_propose_cpus_per_task(search, jc_multiply(search->demand.cpus_per_task, obstacle->most) /
                                         obstacle->asked);
}

static void remedy_total_cpus(struct jc_proposals *search)
{
    jc_propose_more_nodes(search);
    if (search->obstacle->field != JC_FIELD_CPUS_PER_GPU)
        return;
    remedy_cpus(search);
    jc_propose_without(search, JC_FIELD_CPUS_PER_GPU);
}

static void remedy_share(struct jc_proposals *search)
{
    if (search->obstacle->field == JC_FIELD_GRES_PER_SOCKET &&
        search->request->sockets_per_node > 1)
        jc_propose_value(search, JC_FIELD_SOCKETS_PER_NODE, 1);
    jc_propose_without(search, search->obstacle->field);
}

static void remedy_feature(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    const char *text = search->request->constraint;
    struct jc_nearest nearest = {.typed = obstacle->name};
    JC_EACH (kind, search->cluster->kinds, search->cluster->kind_count)
        JC_EACH (feature, kind->hardware.features.items, kind->hardware.features.count)
            jc_nearest_offer(&nearest, *feature);
    const char *mended = NULL;
    size_t at = obstacle->position;
    if (!*obstacle->name && at && text[at] == text[at - 1])
        mended = jc_format(search->arena, "%.*s%s", (int)at, text, text + at + 1);
    else if (*obstacle->name && nearest.best)
        mended = jc_format(search->arena, "%.*s%s%s", (int)at, text, nearest.best,
                           text + at + strlen(obstacle->name));
    jc_propose(search)->constraint = mended;
}

/* People write a comma for "or". */
static void remedy_features(struct jc_proposals *search)
{
    char *text = jc_copy(search->arena, search->request->constraint);
    if (strchr(text, ',')) {
        for (char *comma = strchr(text, ','); comma; comma = strchr(comma, ','))
            *comma = '|';
        jc_propose(search)->constraint = text;
    }
    jc_propose_without(search, JC_FIELD_CONSTRAINT);
}

static void remedy_partition(struct jc_proposals *search)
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
    jc_propose(search)->partition = jc_join(search->arena, names, ",");
}

/* One wrong name may be a slip. Several are rather a range that runs past the last node. */
static void remedy_node(struct jc_proposals *search)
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
        jc_request_set(jc_propose(search), obstacle->field,
                       JC_TEXT_VALUE(jc_hostlist_compress(search->arena, known)));
    jc_propose_without(search, obstacle->field);
}

/* The part of a range that is within the limit, or else as many tasks numbered from 0. */
static void remedy_array(struct jc_proposals *search)
{
    struct jc_arena *arena = search->arena;
    const char *text = search->request->array;
    int64_t limit = search->obstacle->most;
    struct jc_array array;
    if (!limit || jc_array_parse(arena, text, &array)) {
        jc_propose_without(search, JC_FIELD_ARRAY);
        return;
    }
    bool is_range = array.size == array.highest - array.lowest + 1;
    if (is_range && array.lowest < limit)
        jc_propose(search)->array = jc_array_first(arena, text, limit - array.lowest);
    if (is_range && array.lowest < limit && array.size > limit)
        return;
    const char *throttle = array.throttle ? jc_format(arena, "%%%" PRId64, array.throttle) : "";
    const char *all = jc_format(arena, "0-%" PRId64 "%s", limit - 1, throttle);
    jc_propose(search)->array = jc_array_first(arena, all, jc_min(array.size, limit));
}

static void remedy_node_count(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    if (obstacle->field == JC_FIELD_NTASKS) {
        struct jc_request *changed = jc_propose(search);
        changed->min_nodes = search->demand.min_nodes;
        changed->max_nodes = obstacle->most;
        return;
    }
    jc_propose_nodes(search, obstacle->most);
    if (obstacle->kind == JC_TOO_FEW_NODES && search->request->exclude)
        jc_propose_without(search, JC_FIELD_EXCLUDE);
}

static void leave_out(struct jc_proposals *search)
{
    jc_propose_without(search, search->obstacle->field);
}

static void remedy_stall(struct jc_proposals *search)
{
    leave_out(search);
    jc_propose_tasks(search, search->obstacle->most);
}

/* The same resources on each of the job's fewest nodes. */
static void remedy_unsupported(struct jc_proposals *search)
{
    const struct jc_demand *demand = &search->demand;
    struct jc_gres_list list = {0};
    JC_EACH (gres, demand->gres, demand->gres_count) {
        int64_t total = jc_max(gres->per_job, jc_multiply(gres->per_task, demand->tasks));
        *JC_APPEND(search->arena, list.items, list.count) =
            (struct jc_gres){gres->name, gres->type,
                             jc_max(gres->each_node, jc_divide_up(total, demand->min_nodes))};
    }
    struct jc_request *changed = jc_propose(search);
    changed->gres = list.count ? jc_gres_spell(search->arena, list) : NULL;
    changed->gres_per_job = changed->gres_per_socket = changed->gres_per_task = NULL;
    changed->cpus_per_gpu = changed->mem_per_gpu = changed->ntasks_per_gpu = JC_UNSET;
}

/* The licence that was meant, or as many as there are, or none. */
static void remedy_license(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    jc_propose_license(search, obstacle->name,
                       (struct jc_license){obstacle->type ? obstacle->type : obstacle->name,
                                           obstacle->type ? obstacle->asked : obstacle->most});
}

static void leave_out_reservation(struct jc_proposals *search)
{
    jc_propose_without(search, JC_FIELD_RESERVATION);
}

static void ask_for_the_most(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    jc_request_set(jc_propose(search), obstacle->field,
                   obstacle->most ? JC_NUMBER_VALUE(obstacle->most) : JC_NO_VALUE);
}

/* The others get ask_for_the_most(). */
static void (*const remedies_by_kind[JC_OBSTACLE_KINDS])(struct jc_proposals *) = {
    [JC_UNKNOWN_PARTITION] = remedy_partition,
    [JC_OVER_MAX_ARRAY_SIZE] = remedy_array,
    [JC_LACKS_LICENSES] = remedy_license,
    [JC_UNKNOWN_RESERVATION] = leave_out_reservation,
    [JC_RESERVATION_BARRED] = leave_out_reservation,
    [JC_NODE_NOT_RESERVED] = leave_out,
    [JC_UNKNOWN_NODE] = remedy_node,
    [JC_UNKNOWN_FEATURE] = remedy_feature,
    [JC_NODE_EXCLUDED] = leave_out,
    [JC_NOT_FOR_WHOLE_NODES] = remedy_unsupported,
    [JC_MORE_NODES_THAN_GRES] = remedy_node_count,
    [JC_NODE_ELSEWHERE] = leave_out,
    [JC_LACKS_FEATURES] = remedy_features,
    [JC_LACKS_GRES] = remedy_gres,
    [JC_LACKS_CPUS] = remedy_cpus,
    [JC_LACKS_MEMORY] = remedy_memory,
    [JC_LACKS_SHARE] = remedy_share,
    [JC_TOO_FEW_NODES] = remedy_node_count,
    [JC_TOO_FEW_FEATURED] = leave_out,
    [JC_TOO_FEW_GRES] = remedy_gres,
    [JC_TOO_FEW_TASKS] = remedy_tasks,
    [JC_TOO_FEW_CPUS] = remedy_total_cpus,
    [JC_STALLS] = remedy_stall,
    [JC_UNDER_MIN_NODES] = remedy_node_count,
    [JC_OVER_MAX_NODES] = remedy_node_count,
    [JC_OVER_MAX_MEMORY] = remedy_memory,
    [JC_BREAKS_BOUND] = jc_remedy_bound,
    [JC_IN_DOUBT] = leave_out,
};

static void remedy(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    /* These shape a job without sizing it, so leaving one out is the nearest request. */
    if (JC_FIELD_BIT(obstacle->field) & (JC_BIT(SHARING) | JC_BIT(NTASKS_PER_SOCKET) |
                                         JC_BIT(NTASKS_PER_CORE) | JC_BIT(NTASKS_PER_GPU)))
        leave_out(search);
    void (*own)(struct jc_proposals *) = remedies_by_kind[obstacle->kind];
    (own ? own : ask_for_the_most)(search);
}

struct jc_remedies jc_remedies(struct jc_arena *arena, const struct jc_misfit *misfit)
{
    struct jc_proposals search = {.arena = arena,
                                  .cluster = misfit->cluster,
                                  .request = misfit->request,
                                  .obstacle = &misfit->obstacle};
    /* Only another partition, account or QOS can help. */
    if (jc_obstacle_bars(&misfit->obstacle) || jc_obstacle_is_of_charging(&misfit->obstacle))
        return search.remedies;
    jc_demand_read(arena, misfit->cluster, misfit->partition, misfit->request, &search.demand);
    /* It may be only the node that is wrong. */
    if (misfit->obstacle.node)
        jc_propose_without(&search, JC_FIELD_NODELIST);
    remedy(&search);
    if (misfit->request->reservation && misfit->obstacle.kind > JC_QOS_BARRED)
        leave_out_reservation(&search);
    return search.remedies;
}
