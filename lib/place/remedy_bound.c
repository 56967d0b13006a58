/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Remedies for a limit of a QOS or an association. A total is a product of several options, so each
 * that is above 1 is scaled down in turn. One that reaches 1 leaves the rest to a later remedy. */
#include <inttypes.h>

#include "lib/place/propose.h"
#include "lib/place/shape.h"
#include "lib/syntax/array.h"

/* `count`, by as much as the job is over the limit. 0 if that does not lower it. */
static int64_t scaled(const struct jc_proposals *search, int64_t count)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    int64_t less =
        jc_max(jc_multiply(jc_max(count, 0), obstacle->most) / jc_max(obstacle->asked, 1), 1);
    return less < count ? less : 0;
}

static void propose_fewer_nodes(struct jc_proposals *search)
{
    const struct jc_request *request = search->request;
    int64_t nodes = scaled(search, jc_max(request->min_nodes, request->max_nodes));
    if (!nodes)
        return;
    jc_propose_nodes(search, nodes);
    struct jc_request *changed = &search->remedies.items[search->remedies.count - 1];
    if (nodes < request->min_nodes && changed->ntasks == request->ntasks && request->ntasks > 0)
        changed->ntasks = jc_max(jc_multiply(request->ntasks, nodes) / request->min_nodes, nodes);
    changed->min_nodes = jc_min(nodes, jc_max(request->min_nodes, 1));
    changed->nodelist = NULL;
}

static void propose_fewer_tasks(struct jc_proposals *search)
{
    const struct jc_request *request = search->request;
    jc_propose_tasks_per_node(search, scaled(search, request->ntasks_per_node));
    if (request->ntasks_per_node <= 0 || request->min_nodes == JC_UNSET)
        jc_propose_tasks(search, scaled(search, request->ntasks));
}

/* `name` is that of a generic resource, perhaps with its type. */
static void propose_less_gres(struct jc_proposals *search, const char *name)
{
    JC_EACH_FIELD (field, JC_GRES_FIELDS & jc_request_given(search->request)) {
        struct jc_gres_list list = {0};
        bool is_lower = false;
        if (jc_gres_parse(search->arena, jc_request_get(search->request, field).text, &list))
            continue;
        JC_EACH (gres, list.items, list.count) {
            int64_t count = jc_starts_with(name, gres->name) ? scaled(search, gres->count) : 0;
            gres->count = count ? count : gres->count;
            is_lower |= count > 0;
        }
        if (is_lower)
            jc_request_set(jc_propose(search), field,
                           JC_TEXT_VALUE(jc_gres_spell(search->arena, list)));
    }
}

/* A job that leaves its memory to the defaults is given an amount for each node. */
static void propose_less_memory(struct jc_proposals *search, int64_t most)
{
    const struct jc_demand *demand = &search->demand;
    enum jc_field field = jc_first_field(jc_request_given(search->request) & JC_MEMORY_FIELDS);
    int64_t given = field == JC_NO_FIELD ? 0 : jc_request_get(search->request, field).number;
    if (given > 0) {
        jc_propose_value(search, field, scaled(search, given));
    } else if (most > 0) {
        struct jc_request *changed = jc_propose(search);
        changed->mem_per_cpu = changed->mem_per_gpu = JC_UNSET;
        changed->mem = jc_max(
            search->obstacle->bound->kind == JC_MAX_PER_NODE
                ? most
                : most / jc_max(demand->min_nodes, jc_or_default(search->request->max_nodes, 1)),
            1);
    }
}

static void propose_smaller(struct jc_proposals *search, const struct jc_bound *bound)
{
    const struct jc_request *request = search->request;
    const struct jc_obstacle *obstacle = search->obstacle;
    const char *resource = bound->resource;
    bool is_memory = jc_same_name(resource, "mem");
    bool is_gres = jc_starts_with(resource, "gres/");
    bool is_nodes = jc_same_name(resource, "node");
    if (jc_starts_with(resource, "license/")) {
        const char *name = resource + strlen("license/");
        jc_propose_license(
            search, name,
            (struct jc_license){name,
                                obstacle->most / jc_max(obstacle->asked / obstacle->units, 1)});
        return;
    }
    if (jc_equal(request->sharing, "exclusive") && !is_nodes &&
        (is_gres || request->min_nodes <= 1))
        jc_propose_without(search, JC_FIELD_SHARING);
    if (is_memory)
        propose_less_memory(search, obstacle->most / jc_max(obstacle->asked / obstacle->units, 1));
    if (is_gres)
        propose_less_gres(search, resource + strlen("gres/"));
    if (bound->kind != JC_MAX_PER_NODE)
        propose_fewer_nodes(search);
    propose_fewer_tasks(search);
    if (!is_gres) {
        jc_propose_cpus_per_task(search, scaled(search, request->cpus_per_task));
        jc_propose_value(search, JC_FIELD_CPUS_PER_GPU, scaled(search, request->cpus_per_gpu));
        propose_less_gres(search, "gpu");
    }
    if (!is_gres && !is_memory)
        propose_less_memory(search, 0);
    if (is_gres && obstacle->field != JC_NO_FIELD &&
        (JC_FIELD_BIT(obstacle->field) & JC_GRES_FIELDS))
        jc_propose_without(search, obstacle->field);
}

static void propose_larger(struct jc_proposals *search, const char *resource, int64_t least)
{
    const struct jc_request *request = search->request;
    const struct jc_demand *demand = &search->demand;
    int64_t each_node = jc_divide_up(least, demand->min_nodes);
    if (jc_same_name(resource, "node")) {
        jc_propose_nodes(search, least);
    } else if (jc_same_name(resource, "mem")) {
        struct jc_request *changed = jc_propose(search);
        changed->mem_per_cpu = changed->mem_per_gpu = JC_UNSET;
        changed->mem = each_node;
    } else if (jc_starts_with(resource, "gres/")) {
        struct jc_request *changed = jc_propose(search);
        changed->gres_per_job = changed->gres_per_socket = changed->gres_per_task = NULL;
        changed->gres =
            jc_format(search->arena, "%s:%" PRId64, resource + strlen("gres/"), each_node);
    } else if (request->ntasks_per_node > 0) {
        jc_propose_nodes(search, jc_divide_up(least, jc_multiply(request->ntasks_per_node,
                                                                 demand->cpus_per_task)));
    } else {
        jc_propose(search)->ntasks = jc_divide_up(least, demand->cpus_per_task);
    }
}

/* In whole hours, where that loses little. */
static void propose_shorter(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    const struct jc_qos *qos = obstacle->limits->qos;
    int64_t time = obstacle->most / obstacle->units;
    if (qos && (qos->flags & JC_SCALES_TIME) && qos->usage_factor > 1)
        time = jc_scale(time, 1 / qos->usage_factor);
    if (obstacle->bound->resource && time > 600)
        time -= time % 60;
    if (time <= 0)
        return;
    struct jc_request *changed = jc_propose(search);
    changed->time = time;
    changed->time_min = changed->time_min > time ? JC_UNSET : changed->time_min;
}

void jc_remedy_bound(struct jc_proposals *search)
{
    const struct jc_bound *bound = search->obstacle->bound;
    enum jc_measure measure = jc_limit_table[bound->kind].measure;
    if (measure == JC_MEASURES_TIME || measure == JC_MEASURES_MINUTES)
        propose_shorter(search);
    if (bound->kind == JC_MIN_PER_JOB)
        propose_larger(search, bound->resource, bound->value);
    else if (bound->resource && search->obstacle->asked != JC_UNLIMITED)
        propose_smaller(search, bound);
    if (measure == JC_MEASURES_SUBMITTED && search->request->array && bound->value)
        jc_propose(search)->array =
            jc_array_first(search->arena, search->request->array, bound->value);
}
