/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/stalls.h"

#include "lib/place/supply.h"

/* The most tasks that a node holds if it is given only the job's least CPUs, or all of its own. */
static int64_t tasks_on_a_node(const struct jc_demand *demand, int64_t least_cpus)
{
    int64_t most = 1;
    JC_EACH (kind, demand->partition->kinds, demand->partition->kind_count) {
        const struct jc_hardware *node = &(*kind)->hardware;
        int64_t per_core = jc_cpus_per_core(node);
        int64_t cpus = demand->whole_nodes
                           ? node->cpus - node->reserved_cpus
                           : jc_multiply(jc_divide_up(least_cpus, per_core), per_core);
        most = jc_max(most, cpus / demand->cpus_per_task);
    }
    return most;
}

static bool stalls(struct jc_obstacle *obstacle, enum jc_field field, int64_t tasks, int64_t room)
{
    if (tasks > room)
        *obstacle =
            (struct jc_obstacle){.kind = JC_STALLS, .field = field, .asked = tasks, .most = room};
    return tasks > room;
}

/* On several nodes, each takes only the tasks that fit in the CPUs of its GPUs. */
static bool stalls_on_gpus(const struct jc_demand *demand, const struct jc_shape *shape,
                           struct jc_obstacle *obstacle)
{
    return (demand->quirks & JC_QUIRK_GPUS_BOUND_TASKS) &&
           !(demand->task_to_a_core && demand->request->cpus_per_gpu == JC_UNSET) &&
           demand->cpus_per_gpu && demand->gres_count == 1 && demand->gres->per_job &&
           shape->nodes > 1 && !demand->tasks_per_node && !demand->whole_nodes &&
           !demand->overcommit && demand->request->ntasks_per_gpu == JC_UNSET &&
           stalls(obstacle, JC_FIELD_NTASKS, demand->tasks,
                  jc_multiply(demand->gres->per_job,
                              jc_max(demand->cpus_per_gpu / demand->cpus_per_task, 1)));
}

/* A job with GPUs is given CPUs for its tasks, and needs them for all of --ntasks-per-node. */
static bool stalls_on_few_tasks(const struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    return (demand->quirks & JC_QUIRK_ONE_TASK_NEEDS_ROOM) && demand->gpus_per_node &&
           demand->tasks > 1 && !demand->overcommit &&
           demand->partition->allocation != JC_ALLOCATE_NODE &&
           demand->request->ntasks_per_gpu == JC_UNSET &&
           (demand->cpus_per_gpu || !demand->one_task_per_core) &&
           stalls(obstacle, JC_FIELD_NTASKS_PER_NODE, demand->tasks_per_node, demand->tasks);
}

bool jc_avoids_stalls(const struct jc_demand *demand, const struct jc_shape *shape,
                      struct jc_obstacle *obstacle)
{
    const struct jc_request *request = demand->request;
    if (demand->gpus_per_node || demand->partition->allocation == JC_ALLOCATE_SOCKET ||
        demand->partition->allocation == JC_ALLOCATE_NODE)
        return !stalls_on_gpus(demand, shape, obstacle) && !stalls_on_few_tasks(demand, obstacle);
    int64_t nodes = request->max_nodes > 0 ? shape->max_nodes : shape->nodes;
    int64_t tasks = jc_demand_tasks(demand, nodes);
    if (demand->tasks_per_node && !(demand->quirks & JC_QUIRK_TASKS_PER_NODE_HOLDS))
        tasks = jc_min(tasks, jc_multiply(nodes, demand->tasks_per_node));
    if ((demand->quirks & JC_QUIRK_OVERCOMMIT_NEEDS_CPUS) && demand->overcommit &&
        (demand->whole_nodes || request->cpus_per_task > 0))
        return !stalls(obstacle, JC_FIELD_OVERCOMMIT, tasks,
                       jc_multiply(nodes, tasks_on_a_node(demand, demand->cpus_per_node)));
    if (demand->whole_nodes || demand->overcommit)
        return true;
    if ((demand->quirks & JC_QUIRK_COUNT_DROPS_CPUS) && demand->counted_count == 1 &&
        !demand->tasks_per_node) {
        nodes = request->max_nodes > 0
                    ? nodes
                    : jc_max(request->nodelist ? shape->nodes : demand->min_nodes,
                             demand->counted[0]->nodes);
        return !stalls(obstacle, JC_FIELD_CONSTRAINT, demand->tasks,
                       jc_multiply(nodes, tasks_on_a_node(demand, demand->cpus_per_node)));
    }
    return !(demand->quirks & JC_QUIRK_ONE_TASK_NEEDS_ROOM) || request->ntasks != 1 ||
           demand->mincpus > demand->cpus_per_task ||
           (demand->partition->memory.max_per_cpu && request->mem != JC_UNSET) ||
           !stalls(obstacle, JC_FIELD_NTASKS_PER_NODE, demand->tasks_per_node,
                   tasks_on_a_node(demand, demand->cpus_per_task));
}
