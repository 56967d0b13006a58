/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the same functions of select/cons_tres as suits.c. */
#include "lib/place/supply.h"

#include "lib/place/cpus.h"

int64_t jc_node_cpus(const struct jc_demand *demand, const struct jc_hardware *node)
{
    if (jc_cpus_follow_tasks(demand))
        return jc_max(node->cpus, jc_multiply(node->sockets * node->cores_per_socket,
                                              jc_multiply(demand->request->ntasks_per_core,
                                                          demand->cpus_per_task)));
    int64_t cpus = jc_offered_cpus(demand, node);
    if (demand->most_per_node && !demand->cpus_per_gpu) {
        int64_t cores = jc_divide_up(jc_multiply(demand->most_per_node, demand->cpus_per_task),
                                     jc_used_per_core(demand, node));
        cpus = jc_min(cpus, jc_multiply(cores, jc_cpus_per_core(node)));
    }
    int64_t each = jc_multiply(demand->tested_per_cpu, jc_charged_per_cpu(demand, node));
    int64_t held = jc_cpus_held_by_task(demand, node);
    if (demand->tracks_memory && each && held > demand->cpus_per_task &&
        demand->partition->allocation == JC_ALLOCATE_CORE && !demand->whole_nodes &&
        demand->request->ntasks_per_socket == JC_UNSET)
        cpus = jc_min(cpus, jc_node_memory(node) / each / held * demand->cpus_per_task);
    if (!demand->tracks_memory || !each || jc_multiply(cpus, each) <= jc_node_memory(node))
        return cpus;
    int64_t step = jc_cpu_step(demand, node);
    return jc_node_memory(node) / each / step * step;
}

static bool is_used_up(const struct jc_hardware *node, const struct jc_gres_demand *gres)
{
    JC_EACH (item, node->gres.items, node->gres.count)
        if (item->no_consume && jc_equal(item->name, gres->name))
            return false;
    return true;
}

int64_t jc_node_gres(const struct jc_demand *demand, const struct jc_hardware *node,
                     const struct jc_gpu_share *share, const struct jc_gres_demand *gres)
{
    if (!is_used_up(node, gres))
        return JC_UNLIMITED;
    if (demand->follows_gpu_shares)
        return share->gpus;
    int64_t count = jc_gres_count(node->gres, gres->name, gres->type);
    if (gres->per_node)
        count = jc_min(count, gres->per_node);
    if (gres->is_gpu && demand->cpus_per_gpu) {
        /* Where memory for whole cores is short, other nodes may make up a last GPU's CPUs. */
        bool may_borrow = jc_charged_per_cpu(demand, node) > 1 && demand->max_nodes > 1 &&
                          !(demand->quirks & JC_QUIRK_GPUS_CPUS_ADD_UP);
        int64_t cpus = jc_node_cpus(demand, node);
        if (may_borrow)
            cpus =
                jc_min(jc_round_up_to(cpus, demand->cpus_per_gpu), jc_offered_cpus(demand, node));
        count = jc_min(count, cpus / demand->cpus_per_gpu);
    }
    /* With --gpus-per-task, Slurm may give a node more GPUs than it has memory for. */
    if (gres->is_gpu && demand->mem_per_gpu && demand->tracks_memory && !gres->per_task)
        count = jc_min(count, jc_node_memory(node) / demand->mem_per_gpu);
    return count;
}

/* Older releases count a node for only the CPUs of whole GPUs, among those that the job still seeks
 * (gres_sched_add). */
int64_t jc_node_cpus_for_total(const struct jc_demand *demand, const struct jc_hardware *node,
                               const struct jc_gpu_share *share)
{
    if (demand->follows_gpu_shares)
        return share->cpus;
    if (!demand->cpus_of_gpus)
        return jc_node_cpus(demand, node);
    int64_t gpus = jc_node_gres(demand, node, share, demand->gres);
    int64_t sought = jc_max(demand->cpus_of_gpus, demand->cpus_per_node) / demand->cpus_per_gpu;
    if (!demand->whole_nodes)
        gpus = jc_min(gpus, jc_max(sought, demand->gres->per_job));
    return jc_multiply(gpus, demand->cpus_per_gpu);
}

/* Where Slurm does not cut a node's CPUs down to those of whole tasks, what is left of the devices
 * on several nodes may add up to those of another task. */
static bool may_pool_gres(const struct jc_demand *demand)
{
    return demand->max_nodes > 1 &&
           (demand->whole_nodes || (demand->one_task_per_core && demand->cpus_per_task == 1));
}

int64_t jc_node_tasks(const struct jc_demand *demand, const struct jc_hardware *node,
                      const struct jc_gpu_share *share)
{
    if (demand->follows_gpu_shares)
        return jc_min(demand->most_tasks, share->tasks);
    int64_t tasks = demand->most_tasks;
    if (!demand->overcommit)
        tasks = jc_min(tasks, jc_max(jc_node_cpus(demand, node) / demand->cpus_per_task, 1));
    JC_EACH (gres, demand->gres, demand->gres_count) {
        if (!gres->per_task)
            continue;
        int64_t count = jc_node_gres(demand, node, share, gres);
        tasks = jc_min(tasks, may_pool_gres(demand) ? jc_divide_up(count, gres->per_task)
                                                    : count / gres->per_task);
    }
    return tasks;
}

/* Only gres.conf says which cores RestrictedCoresPerGPU keeps for which GPU. Some releases
 * sometimes count reserved cores against MaxCPUsPerNode, and they may all be on one socket. */
bool jc_node_may_give_less(const struct jc_demand *demand, const struct jc_hardware *node)
{
    int64_t free_cores =
        node->cores_per_socket - jc_divide_up(node->reserved_cpus, jc_cpus_per_core(node));
    return node->restricted_cores_per_gpu ||
           (node->reserved_cpus &&
            (demand->partition->max_cpus_per_node < node->cpus ||
             jc_asked(demand->request->cores_per_socket) > jc_max(free_cores, 0)));
}
