/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/propose.h"

struct jc_request *jc_propose(struct jc_proposals *search)
{
    struct jc_request *copy =
        JC_APPEND(search->arena, search->remedies.items, search->remedies.count);
    *copy = *search->request;
    copy->total_cpus = JC_UNSET;
    return copy;
}

void jc_propose_value(struct jc_proposals *search, enum jc_field field, int64_t number)
{
    if (number > 0)
        jc_request_set(jc_propose(search), field, JC_NUMBER_VALUE(number));
}

void jc_propose_without(struct jc_proposals *search, enum jc_field field)
{
    jc_request_set(jc_propose(search), field, JC_NO_VALUE);
}

/* Whether the tasks are just those of --ntasks-per-node, so that they should follow it. */
static bool tasks_follow_nodes(const struct jc_request *request)
{
    return request->ntasks_per_node > 0 &&
           request->ntasks == jc_multiply(request->ntasks_per_node, jc_max(request->min_nodes, 1));
}

void jc_propose_nodes(struct jc_proposals *search, int64_t nodes)
{
    if (nodes <= 0)
        return;
    struct jc_request *changed = jc_propose(search);
    if (tasks_follow_nodes(changed))
        changed->ntasks = jc_multiply(changed->ntasks_per_node, nodes);
    else if (changed->gres_per_task && changed->ntasks == changed->min_nodes)
        changed->ntasks = nodes; /* as sbatch derives it */
    else if (changed->ntasks != JC_UNSET)
        changed->ntasks = jc_max(changed->ntasks, nodes);
    changed->min_nodes = changed->max_nodes = nodes;
}

void jc_propose_tasks(struct jc_proposals *search, int64_t tasks)
{
    if (tasks <= 0)
        return;
    struct jc_request *changed = jc_propose(search);
    changed->ntasks = tasks;
    changed->min_nodes = jc_min(changed->min_nodes, tasks);
    changed->max_nodes = jc_min(changed->max_nodes, tasks);
}

void jc_propose_tasks_per_node(struct jc_proposals *search, int64_t tasks)
{
    if (tasks <= 0 || search->request->ntasks_per_node <= tasks)
        return;
    struct jc_request *changed = jc_propose(search);
    if (tasks_follow_nodes(changed))
        changed->ntasks = jc_multiply(tasks, jc_max(changed->min_nodes, 1));
    changed->ntasks_per_node = tasks;
}

void jc_propose_cpus_per_task(struct jc_proposals *search, int64_t cpus)
{
    if (cpus <= 0 || search->request->cpus_per_task <= cpus)
        return;
    struct jc_request *changed = jc_propose(search);
    if (changed->mincpus == changed->cpus_per_task)
        changed->mincpus = cpus;
    changed->cpus_per_task = cpus;
}

void jc_propose_more_nodes(struct jc_proposals *search)
{
    const struct jc_obstacle *obstacle = search->obstacle;
    if (!obstacle->units || !obstacle->most || search->request->max_nodes == JC_UNSET)
        return;
    struct jc_request *changed = jc_propose(search);
    changed->min_nodes = changed->max_nodes =
        jc_divide_up(jc_multiply(obstacle->asked, obstacle->units), obstacle->most);
    /* sbatch would lower the nodes to the tasks again. */
    if (changed->ntasks != JC_UNSET)
        changed->ntasks = jc_max(changed->ntasks, changed->min_nodes);
}

void jc_propose_gres(struct jc_proposals *search, struct jc_gres with)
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
        jc_request_set(jc_propose(search), obstacle->field,
                       JC_TEXT_VALUE(jc_gres_spell(search->arena, list)));
}

void jc_propose_license(struct jc_proposals *search, const char *name, struct jc_license with)
{
    struct jc_license_list list = {0};
    if (jc_licenses_parse(search->arena, search->request->licenses, &list))
        return;
    size_t kept = 0;
    JC_EACH (item, list.items, list.count) {
        list.items[kept] = jc_same_name(item->name, name) ? with : *item;
        kept += list.items[kept].count > 0;
    }
    list.count = kept;
    jc_propose(search)->licenses = jc_licenses_spell(search->arena, list);
}
