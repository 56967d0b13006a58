/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/stalls.h"

#include "lib/place/supply.h"

/* The most tasks that fit in the whole cores of that many CPUs, on any node. */
static int64_t tasks_in_cores(const struct jc_demand *demand, int64_t cpus)
{
    int64_t most = 1;
    JC_EACH (kind, demand->partition->kinds, demand->partition->kind_count) {
        int64_t per_core = jc_cpus_per_core(&(*kind)->hardware);
        most = jc_max(most,
                      jc_multiply(jc_divide_up(cpus, per_core), per_core) / demand->cpus_per_task);
    }
    return most;
}

/* The most tasks that a node holds if it is given only the job's least CPUs, or all of its own. */
static int64_t tasks_on_a_node(const struct jc_demand *demand, int64_t least_cpus)
{
    int64_t most = 1;
    if (!demand->whole_nodes)
        return tasks_in_cores(demand, least_cpus);
    JC_EACH (kind, demand->partition->kinds, demand->partition->kind_count) {
        const struct jc_hardware *node = &(*kind)->hardware;
        most = jc_max(most, (node->cpus - node->reserved_cpus) / demand->cpus_per_task);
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

/* If a job asks for several nodes, each takes only the tasks that fit in the CPUs of its GPUs. */
static bool stalls_on_gpus(const struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    return (demand->quirks & JC_QUIRK_GPUS_BOUND_TASKS) &&
           !(demand->task_to_a_core && demand->request->cpus_per_gpu == JC_UNSET) &&
           demand->cpus_per_gpu && demand->gres_count == 1 && demand->gres->per_job &&
           demand->request->min_nodes > 1 && !demand->room && !demand->tasks_per_node &&
           !demand->whole_nodes && !demand->overcommit &&
           demand->request->ntasks_per_gpu == JC_UNSET &&
           stalls(obstacle, JC_FIELD_NTASKS, demand->tasks,
                  jc_multiply(demand->gres->per_job, tasks_in_cores(demand, demand->cpus_per_gpu)));
}

/* --ntasks-per-gpu sets the number of tasks, and sbatch still asks for the CPUs that it counted
 * before, which can be too few or too many. A node offers at most the CPUs of all the job's GPUs.
 */
static bool stalls_on_tasks_per_gpu(const struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    const struct jc_request *request = demand->request;
    if (!(demand->quirks & JC_QUIRK_GPUS_BOUND_TASKS) || request->ntasks_per_gpu <= 0 ||
        demand->gres_count != 1 || !demand->gres->per_job || demand->cpus_per_gpu ||
        demand->whole_nodes || demand->overcommit || demand->one_task_per_core ||
        request->ntasks_per_core != JC_UNSET || request->mincpus > demand->cpus_per_task)
        return false;
    int64_t nodes =
        jc_min(jc_min(demand->gres->per_job, demand->max_nodes), demand->partition->node_count);
    if ((demand->quirks & JC_QUIRK_GPU_TASKS_LACK_CPUS) && request->cpus_per_task > 1 &&
        request->total_cpus > 0 && !demand->tasks_per_node && nodes == 1 &&
        stalls(obstacle, JC_FIELD_NTASKS_PER_GPU, demand->tasks,
               tasks_in_cores(demand, request->total_cpus)))
        return true;
    int64_t tasks = jc_multiply(demand->gres->per_job, request->ntasks_per_gpu);
    int64_t on_a_node = tasks_in_cores(demand, jc_multiply(tasks, demand->cpus_per_task));
    return stalls(obstacle, JC_FIELD_NTASKS_PER_GPU, demand->cpus / demand->cpus_per_task,
                  jc_multiply(nodes, on_a_node));
}

/* A job with GPUs and --overcommit can be left with too few CPUs, as other jobs are. */
static bool stalls_on_overcommit(const struct jc_demand *demand, const struct jc_shape *shape,
                                 struct jc_obstacle *obstacle)
{
    const struct jc_request *request = demand->request;
    bool applies = demand->whole_nodes ? demand->quirks & JC_QUIRK_OVERCOMMIT_NEEDS_CPUS
                                       : (demand->quirks & JC_QUIRK_OVERCOMMIT_STALLS_GPUS) &&
                                             request->cpus_per_task > 0;
    if (!applies || request->overcommit != 1 || !demand->gpus_per_node || jc_is_linear(demand) ||
        request->ntasks_per_gpu != JC_UNSET || demand->gres->per_task ||
        (request->max_nodes == JC_UNSET && shape->nodes != 1))
        return false;
    int64_t nodes = request->max_nodes > 0 ? shape->max_nodes : 1;
    int64_t least = demand->partition->memory.max_per_cpu
                        ? demand->cpus_per_node
                        : jc_max(demand->mincpus, demand->cpus_per_task);
    return stalls(obstacle, JC_FIELD_OVERCOMMIT, jc_demand_tasks(demand, nodes),
                  jc_multiply(nodes, tasks_on_a_node(demand, least)));
}

/* A job with GPUs is given CPUs for its tasks, and needs them for all of --ntasks-per-node. */
static bool stalls_on_few_tasks(const struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    const struct jc_request *request = demand->request;
    if (!(demand->quirks & JC_QUIRK_ONE_TASK_NEEDS_ROOM) || !demand->gpus_per_node ||
        !demand->tasks || demand->overcommit || jc_is_linear(demand) ||
        request->ntasks_per_gpu != JC_UNSET || demand->one_task_per_core || demand->cpus_per_gpu)
        return false;
    bool is_known = demand->gres->per_node || (demand->gres->per_job && !demand->whole_nodes &&
                                               request->cpus_per_task == JC_UNSET);
    return is_known &&
           stalls(obstacle, JC_FIELD_NTASKS_PER_NODE, demand->tasks_per_node, demand->tasks);
}

bool jc_avoids_stalls(const struct jc_demand *demand, const struct jc_shape *shape,
                      struct jc_obstacle *obstacle)
{
    const struct jc_request *request = demand->request;
    if (demand->gpus_per_node || demand->partition->allocation == JC_ALLOCATE_SOCKET ||
        jc_is_linear(demand))
        return !stalls_on_gpus(demand, obstacle) && !stalls_on_few_tasks(demand, obstacle) &&
               !stalls_on_tasks_per_gpu(demand, obstacle) &&
               !stalls_on_overcommit(demand, shape, obstacle);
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
