/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/demand_sizes.h"

/* DefCpuPerGPU does not apply to a job with --cpus-per-task (_set_gpu_defaults). With
 * --ntasks-per-gpu it has only side effects, which gpu_share.c follows. */
int64_t jc_cpus_per_gpu(const struct jc_demand *demand)
{
    const struct jc_request *request = demand->request;
    if (!demand->gpus_per_node)
        return 0;
    if (request->cpus_per_gpu > 0 || !demand->partition || request->cpus_per_task != JC_UNSET)
        return jc_asked(request->cpus_per_gpu);
    bool has_shares = (demand->quirks & JC_QUIRK_GPU_SHARES) && request->gres_per_job;
    return request->ntasks_per_gpu > 0 && !has_shares ? 0 : demand->partition->default_cpus_per_gpu;
}

/* DefCpuPerGPU sizes a task that has GPUs of its own (_set_gpu_defaults). */
static void size_tasks_by_gpus(struct jc_demand *demand)
{
    JC_EACH (gres, demand->gres, demand->gres_count)
        if (gres->is_gpu)
            demand->cpus_per_task =
                jc_max(demand->cpus_per_task, jc_multiply(jc_cpus_per_gpu(demand), gres->per_task));
}

static void read_cpus(struct jc_demand *demand)
{
    const struct jc_request *request = demand->request;
    int64_t tasks = demand->overcommit ? 1 : jc_max(demand->tasks_per_node, 1);
    demand->cpus_per_node = jc_max(demand->mincpus, jc_multiply(tasks, demand->cpus_per_task));
    demand->cpus_per_gpu = jc_cpus_per_gpu(demand);
    int64_t for_tasks =
        jc_multiply(jc_demand_tasks(demand, demand->min_nodes), demand->cpus_per_task);
    if (request->total_cpus > for_tasks)
        demand->cpus = request->total_cpus;
}

/* A job that asks for no memory gets the partition's default (job_limits_check, and
 * _set_gpu_defaults for DefMemPerGPU). */
static void read_memory(struct jc_demand *demand)
{
    const struct jc_request *request = demand->request;
    demand->mem_per_node = jc_asked(request->mem);
    demand->mem_per_cpu = jc_asked(request->mem_per_cpu);
    demand->mem_per_gpu = demand->gpus_per_node ? jc_asked(request->mem_per_gpu) : 0;
    if (request->mem != JC_UNSET || request->mem_per_cpu != JC_UNSET || demand->mem_per_gpu ||
        !demand->partition)
        return;
    const struct jc_memory_limits *defaults = &demand->partition->memory;
    if (demand->gpus_per_node && defaults->default_per_gpu)
        demand->mem_per_gpu = defaults->default_per_gpu;
    else if (defaults->default_per_cpu)
        demand->mem_per_cpu = defaults->default_per_cpu;
    else
        demand->mem_per_node = defaults->default_per_node;
}

/* Slurm divides the CPUs that a node's memory needs among the tasks of --ntasks-per-node. For a job
 * of one task, that can lower --cpus-per-task. If the job takes all memory, the result depends on
 * the node. */
static void share_cpus_for_memory(struct jc_demand *demand, int64_t cpus)
{
    bool serial = demand->tasks == 1;
    bool takes_all = !demand->mem_per_node && !demand->mem_per_gpu;
    if (cpus > (serial ? demand->cpus_per_task : demand->cpus_per_node) || (serial && takes_all)) {
        demand->cpus_per_task = jc_max(jc_divide_up(cpus, demand->tasks_per_node), 1);
        demand->tasks_per_core = takes_all ? 0 : demand->tasks_per_core;
        read_cpus(demand);
        demand->cpus_per_node = jc_max(demand->cpus_per_node,
                                       jc_multiply(demand->cpus_per_task, demand->tasks_per_node));
    }
}

/* Slurm orders nodes by name unless a topology plugin ranks them. The kinds here are in order of
 * name, so the first kind counts only if it starts with the first node that Slurm gave. */
const struct jc_hardware *jc_first_node(const struct jc_partition *partition)
{
    if (!partition->kind_count ||
        !jc_equal(partition->first_node, partition->kinds[0]->names.items[0]))
        return NULL;
    return &partition->kinds[0]->hardware;
}

/* With no --ntasks-per-node, 24.11 and later divide the CPUs that the memory needs among all tasks,
 * which can raise or lower --cpus-per-task. For a job that takes all memory, they use the memory of
 * the partition's first node (_mem_per_node_part). */
static void size_tasks_by_memory(struct jc_demand *demand, int64_t limit)
{
    const struct jc_hardware *first = jc_first_node(demand->partition);
    bool is_known = (demand->quirks & JC_QUIRK_MEMORY_SIZES_TASKS) && !demand->mem_per_gpu &&
                    (demand->mem_per_node || first);
    int64_t memory = demand->mem_per_node;
    if (!memory && is_known && first)
        memory = jc_node_memory(first);
    int64_t cpus = jc_divide_up(memory, limit);
    if (memory && cpus <= demand->cpus_per_node)
        return;
    int64_t tasks = jc_demand_tasks(demand, demand->min_nodes);
    int64_t each = jc_max(jc_divide_up(jc_multiply(cpus, demand->min_nodes), tasks), 1);
    demand->cpus = 0;
    demand->doubtful = true;
    if (is_known) {
        demand->cpus_per_task = each;
        demand->cpus_per_node = jc_multiply(each, tasks) / demand->min_nodes;
        return;
    }
    demand->tasks_per_core = 0;
    if (demand->tasks)
        demand->cpus_per_task = jc_min(demand->cpus_per_task, each);
}

/* --mem=0 counts as the memory of the partition's first node. */
static int64_t cpus_for_all_memory(const struct jc_demand *demand, int64_t limit)
{
    const struct jc_hardware *first = jc_first_node(demand->partition);
    if (demand->request->mem != 0 || !first || !(demand->quirks & JC_QUIRK_FIRST_NODES_MEMORY))
        return 0;
    return jc_divide_up(jc_node_memory(first), limit);
}

/* Slurm meets MaxMemPerCPU by giving the job more CPUs (_valid_pn_min_mem). */
static void raise_cpus_for_memory(struct jc_demand *demand)
{
    int64_t limit = demand->partition ? demand->partition->memory.max_per_cpu : 0;
    if (!limit || demand->mem_per_gpu)
        return;
    if (demand->mem_per_cpu > limit) {
        int64_t factor = jc_max(jc_divide_up(demand->mem_per_cpu, limit), 1);
        demand->mem_per_cpu = jc_divide_up(demand->mem_per_cpu, factor);
        demand->cpus_per_task = jc_multiply(demand->cpus_per_task, factor);
        demand->has_tasks_raised = true;
        /* With no count of tasks, the new size of a task overwrites --mincpus. */
        if (!demand->tasks)
            demand->mincpus = 0;
        read_cpus(demand);
        /* It also overwrites the total, so that even an overcommitted job needs all those CPUs. */
        if (demand->tasks)
            demand->cpus =
                demand->overcommit ? jc_multiply(demand->tasks, demand->cpus_per_task) : 0;
    } else if (!demand->mem_per_cpu) {
        bool keeps_tasks = demand->quirks & JC_QUIRK_MEMORY_KEEPS_TASKS;
        int64_t cpus = jc_divide_up(demand->mem_per_node, limit);
        if (demand->tasks_per_node || keeps_tasks)
            cpus = jc_max(cpus, cpus_for_all_memory(demand, limit));
        demand->doubtful |= !demand->mem_per_node && !demand->mem_per_gpu;
        if (demand->tasks_per_node)
            share_cpus_for_memory(demand, cpus);
        else if (!keeps_tasks)
            size_tasks_by_memory(demand, limit);
        demand->cpus_per_node = jc_max(demand->cpus_per_node, cpus);
    }
}

static void read_tested_memory(struct jc_demand *demand)
{
    demand->tested_per_cpu = demand->mem_per_cpu;
    if (!demand->mem_per_gpu || !demand->partition || demand->request->mem != JC_UNSET ||
        demand->request->mem_per_cpu != JC_UNSET)
        return;
    const struct jc_memory_limits *limits = &demand->partition->memory;
    if (!limits->max_per_cpu || limits->default_per_cpu <= limits->max_per_cpu)
        demand->tested_per_cpu = limits->default_per_cpu;
}

/* With one task to a core, Slurm may keep choosing a whole node that has --mem-per-cpu for its
 * cores and not for all its threads, although another node would do. */
static bool may_choose_node_short_of_memory(const struct jc_demand *demand)
{
    if (!demand->partition || !demand->whole_nodes || demand->tasks_per_core != 1 ||
        demand->request->mem_per_cpu <= 0 || !demand->mem_per_cpu)
        return false;
    JC_EACH (kind, demand->partition->kinds, demand->partition->kind_count) {
        const struct jc_hardware *node = &(*kind)->hardware;
        int64_t cpus = jc_node_memory(node) / demand->mem_per_cpu;
        if (cpus < node->cpus && cpus >= node->sockets * node->cores_per_socket)
            return true;
    }
    return false;
}

void jc_demand_derive_sizes(struct jc_demand *demand)
{
    read_cpus(demand);
    read_memory(demand);
    raise_cpus_for_memory(demand);
    size_tasks_by_gpus(demand);
    read_tested_memory(demand);
    demand->doubtful |= may_choose_node_short_of_memory(demand);
}
