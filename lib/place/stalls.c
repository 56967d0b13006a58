/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/stalls.h"

#include "lib/place/cpus.h"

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

static int64_t tasks_to_place(const struct jc_demand *demand, int64_t nodes)
{
    if (demand->tasks_per_node && !(demand->quirks & JC_QUIRK_TASKS_PER_NODE_HOLDS))
        return jc_multiply(nodes, demand->tasks_per_node);
    return jc_demand_tasks(demand, nodes);
}

/* An overcommitted job is given a CPU for each thread of the layout that it asks for (_job_test).
 */
static int64_t cpus_of_layout(const struct jc_request *request)
{
    return jc_multiply(
        jc_multiply(jc_max(request->sockets_per_node, 1), jc_max(request->cores_per_socket, 1)),
        jc_max(request->threads_per_core, 1));
}

/* A job with GPUs and --overcommit can be left with too few CPUs, as other jobs are. */
static bool stalls_on_overcommit(const struct jc_demand *demand, const struct jc_shape *shape,
                                 struct jc_obstacle *obstacle)
{
    const struct jc_request *request = demand->request;
    bool applies = demand->whole_nodes ? demand->quirks & JC_QUIRK_OVERCOMMIT_NEEDS_CPUS
                                       : (demand->quirks & JC_QUIRK_OVERCOMMIT_STALLS_GPUS) &&
                                             request->cpus_per_task > 0;
    bool may_spread = request->gres_per_job || request->nodelist || demand->cpus ||
                      (demand->whole_nodes && request->cpus_per_task > 0);
    bool needs_nodes = may_spread ? shape->nodes != 1 : demand->min_nodes != 1;
    if (!applies || request->overcommit != 1 || demand->has_tasks_raised ||
        !demand->gpus_per_node || jc_is_linear(demand) || request->ntasks_per_gpu != JC_UNSET ||
        demand->gres->per_task || (request->max_nodes == JC_UNSET && needs_nodes))
        return false;
    int64_t nodes = request->max_nodes > 0 ? shape->max_nodes : 1;
    int64_t for_layout = jc_multiply(cpus_of_layout(request), nodes);
    int64_t least = demand->partition->memory.max_per_cpu
                        ? demand->cpus_per_node
                        : jc_max(demand->mincpus, demand->cpus_per_task);
    return stalls(obstacle, JC_FIELD_OVERCOMMIT, tasks_to_place(demand, nodes),
                  jc_multiply(nodes, tasks_on_a_node(demand, jc_max(least, for_layout))));
}

/* Where a job's CPUs divide evenly among its --gpus, Slurm first gives each node only the tasks of
 * its GPUs. A node that then has too few for --ntasks-per-node is not tried again
 * (_estimate_cpus_per_gres, eval_nodes_gres). */
static bool gives_up_on_every_node(const struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    const struct jc_gres_demand *gres = demand->gres;
    int64_t tasks = jc_demand_tasks(demand, demand->min_nodes);
    if (!demand->follows_gpu_shares || !gres->per_job || gres->per_node || gres->per_task ||
        tasks < jc_max(demand->tasks_per_node, 2) || tasks % gres->per_job ||
        demand->cpus_per_task > 1 || demand->cpus_per_gpu || demand->request->ntasks_per_gpu > 0 ||
        demand->request->overcommit == 1 || demand->one_task_per_core || demand->max_nodes == 1 ||
        demand->min_nodes > 1)
        return false;
    int64_t gpus = 0;
    JC_EACH (kind, demand->partition->kinds, demand->partition->kind_count)
        gpus = jc_max(gpus, jc_gres_count((*kind)->hardware.gres, gres->name, gres->type));
    return jc_min(gpus, gres->per_job) * (tasks / gres->per_job) < demand->tasks_per_node &&
           !jc_blame(obstacle, JC_LACKS_SHARE, JC_FIELD_NTASKS_PER_NODE, NULL);
}

static bool exceeds_configured_cpus(const struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    int64_t cpus = demand->partition->cpus;
    if (!(demand->quirks & JC_QUIRK_CPUS_AS_CONFIGURED) || demand->request->total_cpus <= cpus ||
        demand->tasks <= cpus / demand->cpus_per_task)
        return false;
    *obstacle = (struct jc_obstacle){.kind = JC_TOO_FEW_TASKS,
                                     .field = JC_FIELD_NTASKS,
                                     .asked = demand->tasks,
                                     .most = cpus / demand->cpus_per_task};
    return true;
}

bool jc_avoids_stalls(const struct jc_demand *demand, const struct jc_shape *shape,
                      struct jc_obstacle *obstacle)
{
    const struct jc_request *request = demand->request;
    if (exceeds_configured_cpus(demand, obstacle) || gives_up_on_every_node(demand, obstacle))
        return false;
    if (demand->gpus_per_node || demand->partition->allocation == JC_ALLOCATE_SOCKET ||
        jc_is_linear(demand))
        return !stalls_on_overcommit(demand, shape, obstacle);
    int64_t nodes = request->max_nodes > 0 ? shape->max_nodes : shape->nodes;
    if ((demand->quirks & JC_QUIRK_OVERCOMMIT_NEEDS_CPUS) && demand->overcommit &&
        !demand->has_tasks_raised && (demand->whole_nodes || request->cpus_per_task > 0)) {
        int64_t least = jc_max(demand->cpus_per_node, jc_multiply(cpus_of_layout(request), nodes));
        return !stalls(obstacle, JC_FIELD_OVERCOMMIT, tasks_to_place(demand, nodes),
                       jc_multiply(nodes, tasks_on_a_node(demand, least)));
    }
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
           (demand->partition->memory.max_per_cpu && request->mem != JC_UNSET) ||
           !stalls(obstacle, JC_FIELD_NTASKS_PER_NODE, demand->tasks_per_node,
                   jc_max(demand->mincpus / demand->cpus_per_task, 1));
}
