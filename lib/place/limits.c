/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/limits.h"

static bool breaks(struct jc_obstacle *obstacle, enum jc_obstacle_kind kind, enum jc_field field,
                   int64_t asked, int64_t limit)
{
    *obstacle = (struct jc_obstacle){.kind = kind, .field = field, .asked = asked, .most = limit};
    return false;
}

/* The maximum that Slurm stores for the job, or JC_UNLIMITED. */
static int64_t stored_max_nodes(const struct jc_demand *demand)
{
    if (demand->max_nodes != JC_UNLIMITED || !(demand->quirks & JC_QUIRK_TASKS_ARE_MAX_NODES) ||
        !(demand->tasks || demand->tasks_per_node))
        return demand->max_nodes;
    return jc_max(jc_demand_tasks(demand, demand->min_nodes), demand->min_nodes);
}

bool jc_within_node_limits(struct jc_demand *demand, const struct jc_limits *limits,
                           struct jc_obstacle *obstacle)
{
    /* Slurm holds the top of a range to the limit, although the job could do with less. */
    int64_t stored = stored_max_nodes(demand);
    int64_t top = stored == JC_UNLIMITED ? demand->min_nodes : stored;
    /* It raises the job's minimum only to the lowest MinNodes of a list of partitions. */
    bool is_raised = !(demand->quirks & JC_QUIRK_LOWEST_MIN_NODES) || demand->request->nodelist;
    int64_t reach = jc_min(
        is_raised ? JC_UNLIMITED : jc_max(demand->min_nodes, demand->listed_min_nodes), stored);
    if (limits->may_be_lifted) {
        demand->doubtful |= limits->max_nodes != JC_UNLIMITED || limits->min_nodes > 1;
        return true;
    }
    bool implied = stored != demand->max_nodes && demand->min_nodes <= limits->max_nodes;
    if (top > limits->max_nodes)
        return breaks(obstacle, JC_OVER_MAX_NODES, implied ? JC_FIELD_NTASKS : JC_FIELD_MIN_NODES,
                      top, limits->max_nodes);
    if (reach < limits->min_nodes)
        return breaks(obstacle, JC_UNDER_MIN_NODES, JC_FIELD_MIN_NODES, reach, limits->min_nodes);
    demand->min_nodes = jc_max(demand->min_nodes, limits->min_nodes);
    demand->max_nodes = jc_min(demand->max_nodes, limits->max_nodes);
    return true;
}

/* Slurm's estimate of the CPUs on one node. It spreads tasks only over a maximum that was given. */
static int64_t cpus_counted(const struct jc_demand *demand)
{
    int64_t tasks = jc_max(demand->tasks_per_node, 1);
    if (demand->max_nodes != JC_UNLIMITED)
        tasks = jc_max(tasks, jc_divide_up(demand->tasks, demand->max_nodes));
    return jc_max(jc_multiply(tasks, demand->cpus_per_task), demand->cpus_per_node);
}

static struct jc_obstacle memory_counted(const struct jc_demand *demand,
                                         const struct jc_hardware *node)
{
    struct jc_obstacle counted = {.kind = JC_OVER_MAX_MEMORY,
                                  .field = JC_FIELD_MEM,
                                  .asked = demand->mem_per_node,
                                  .most = demand->partition->memory.max_per_node,
                                  .units = 1};
    if (demand->mem_per_cpu) {
        counted.field = JC_FIELD_MEM_PER_CPU;
        counted.units = demand->whole_nodes ? node->cpus : cpus_counted(demand);
        counted.asked = jc_multiply(counted.units, demand->mem_per_cpu);
    } else if (demand->request->mem == 0 || demand->request->mem_per_cpu == 0) {
        counted.asked = jc_node_memory(node);
    }
    return counted;
}

/* For a whole node Slurm takes the size of one of the partition's, whichever the job would get.
 * Moves `node` from the first kind to that one, or is false if it is not known which. */
static bool find_node_counted(const struct jc_demand *demand, const struct jc_hardware **node)
{
    const struct jc_partition *partition = demand->partition;
    if (demand->quirks &
        (demand->mem_per_cpu ? JC_QUIRK_FIRST_NODES_CPUS : JC_QUIRK_FIRST_NODES_MEMORY))
        return jc_first_node(partition);
    if (!demand->mem_per_cpu || !(demand->quirks & JC_QUIRK_LARGEST_NODES_CPUS))
        return false;
    JC_EACH (kind, partition->kinds, partition->kind_count)
        if ((*kind)->hardware.cpus > (*node)->cpus)
            *node = &(*kind)->hardware;
    return true;
}

bool jc_within_memory_limit(struct jc_demand *demand, struct jc_obstacle *obstacle)
{
    const struct jc_partition *partition = demand->partition;
    if (!partition->memory.max_per_node || !partition->kind_count)
        return true;
    bool sized_by_node = demand->mem_per_cpu ? demand->whole_nodes : !demand->mem_per_node;
    const struct jc_hardware *node = &partition->kinds[0]->hardware;
    bool all_must_agree = sized_by_node && !find_node_counted(demand, &node);
    struct jc_obstacle least = {.asked = JC_UNLIMITED};
    JC_EACH (kind, partition->kinds, all_must_agree ? partition->kind_count : 1) {
        struct jc_obstacle counted =
            memory_counted(demand, all_must_agree ? &(*kind)->hardware : node);
        demand->doubtful |= counted.asked > counted.most;
        if (counted.asked <= least.asked)
            least = counted;
    }
    if (least.asked <= least.most)
        return true;
    *obstacle = least;
    return false;
}

bool jc_within_time_limit(const struct jc_limits *limits, const struct jc_request *request,
                          struct jc_obstacle *obstacle)
{
    bool flexible = request->time_min > 0;
    int64_t time =
        flexible ? request->time_min : jc_or_default(request->time, limits->default_time);
    if (time <= limits->max_time || limits->may_be_lifted)
        return true;
    breaks(obstacle, JC_OVER_MAX_TIME, flexible ? JC_FIELD_TIME_MIN : JC_FIELD_TIME, time,
           limits->max_time);
    obstacle->limits = limits;
    obstacle->bound = flexible ? NULL : limits->default_time_from;
    return false;
}
