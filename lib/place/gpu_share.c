/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The steps are Slurm's, in its order. Each names the function to check in a new release. */
#include "lib/place/gpu_share.h"

#include "lib/place/cpus.h"

/* One node, as far as the steps have got. */
struct tally {
    const struct jc_demand *demand;
    const struct jc_hardware *node;
    const struct jc_gres_demand *gres;
    int64_t tasks_per_gpu; /* or 0 */
    int64_t cpus_per_gpu;  /* also where it follows from `tasks_per_gpu`; or 0 */
    int64_t total;         /* of GPUs, where the job has one; or 0 */
    bool has_own_cpus;     /* the GPUs have CPUs whether or not tasks use them */

    int64_t cores;
    int64_t cpus_with_memory; /* if tasks pay for whole cores, else JC_UNLIMITED */
    int64_t usable_cpus;      /* before any are cut for want of tasks */
    int64_t most_gpus;        /* that the node's CPUs and memory allow, or JC_UNLIMITED */
    int64_t group;            /* the node takes tasks only in multiples of this */
    enum jc_field group_field;
    struct jc_gpu_share share;
};

static bool fails(struct tally *tally, enum jc_field field)
{
    tally->share = (struct jc_gpu_share){.field = field};
    return false;
}

/* How many CPUs a core counts for (job_mgr_determine_cpus_per_core). */
static int64_t counted_per_core(const struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    int64_t cpus = jc_cpus_per_core(tally->node);
    if (demand->one_task_per_core && demand->cpus_per_gpu &&
        (!tally->gres->per_task || tally->gres->per_node || demand->tasks_per_node))
        return cpus;
    if (jc_tasks_on_a_core(demand))
        cpus = jc_min(cpus, jc_multiply(jc_tasks_on_a_core(demand), demand->cpus_per_task));
    return jc_min(cpus, jc_or_default(demand->request->threads_per_core, cpus));
}

/* _allocate_sc */
static bool count_cpus(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    const struct jc_hardware *node = tally->node;
    int64_t size = demand->cpus_per_task;
    int64_t per_core = jc_max(counted_per_core(tally), 1);
    int64_t per_socket = jc_asked(demand->request->ntasks_per_socket);
    tally->cores = jc_divide_up(jc_unreserved_cpus(demand, node), jc_cpus_per_core(node));
    if (demand->whole_nodes &&
        jc_unreserved_cpus(demand, node) > demand->partition->max_cpus_per_node)
        return fails(tally, JC_FIELD_SHARING);
    if (tally->cores * per_core < demand->mincpus)
        return fails(tally, JC_FIELD_MINCPUS);
    if (per_socket)
        tally->cores =
            jc_min(tally->cores, jc_multiply(jc_divide_up(jc_multiply(per_socket, size), per_core),
                                             node->sockets));
    int64_t cpus = tally->cores * per_core;
    if (jc_tasks_on_a_core(demand) == 1 && size > per_core &&
        !(demand->one_task_per_core && demand->cpus_per_gpu)) {
        int64_t cores_of_task = jc_divide_up(size, per_core);
        cpus = tally->cores / cores_of_task * size + tally->cores % cores_of_task * per_core;
    }
    tally->share.cpus = jc_min(cpus, jc_cpu_limit(demand, node));
    return tally->share.cpus >= jc_multiply(jc_max(demand->tasks_per_node, 1), size) ||
           fails(tally, JC_FIELD_NTASKS_PER_NODE);
}

/* The CPUs of the sockets that the node has --gpus-per-socket for, or JC_UNLIMITED if the job may
 * use them all (_set_sock_bits). */
static int64_t cpus_with_gpus(const struct tally *tally)
{
    const struct jc_hardware *node = tally->node;
    const struct jc_gres_demand *gres = tally->gres;
    if (!gres->per_socket || !(tally->demand->quirks & JC_QUIRK_GPUS_FOR_EACH_SOCKET) ||
        jc_gres_has_untyped(node->gres, gres->name))
        return JC_UNLIMITED;
    int64_t sockets = jc_gres_count(node->gres, gres->name, gres->type) / gres->per_socket;
    return sockets < node->sockets ? sockets * node->cores_per_socket * counted_per_core(tally)
                                   : JC_UNLIMITED;
}

static bool has_gpus_for_sockets(const struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    int64_t cpus = cpus_with_gpus(tally);
    int64_t for_tasks = demand->overcommit
                            ? 1
                            : jc_multiply(jc_max(demand->tasks_per_node, 1), demand->cpus_per_task);
    return cpus == JC_UNLIMITED || (!demand->whole_nodes && cpus >= for_tasks);
}

/* gres_select_filter_remove_unusable */
static bool count_gpus(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    const struct jc_gres_demand *gres = tally->gres;
    int64_t least = jc_max(gres->per_node, 1);
    tally->share.gpus = jc_gres_count(tally->node->gres, gres->name, gres->type);
    tally->most_gpus = JC_UNLIMITED;
    if (gres->per_socket && !has_gpus_for_sockets(tally))
        return fails(tally, JC_FIELD_GRES_PER_SOCKET);
    if (demand->whole_nodes)
        least = tally->share.gpus;
    least = jc_max(least, jc_multiply(gres->per_task, jc_max(demand->tasks_per_node, 1)));
    /* DefMemPerGPU counts here even for a job that gives its memory in another way. */
    int64_t memory =
        demand->mem_per_gpu ? demand->mem_per_gpu : demand->partition->memory.default_per_gpu;
    if (memory && demand->tracks_memory)
        tally->most_gpus = jc_node_memory(tally->node) / memory;
    if (tally->most_gpus < least)
        return fails(tally, JC_FIELD_MEM_PER_GPU);
    if (!demand->whole_nodes && (gres->per_node || tally->total))
        tally->most_gpus = jc_min(tally->most_gpus, gres->per_node ? gres->per_node : tally->total);
    if (!tally->cpus_per_gpu)
        return true;
    if (!tally->tasks_per_gpu || !demand->whole_nodes)
        tally->most_gpus = jc_min(tally->most_gpus, tally->cores * jc_cpus_per_core(tally->node) /
                                                        tally->cpus_per_gpu);
    int64_t at_once = jc_max(jc_max(gres->per_node, gres->per_socket), jc_max(gres->per_task, 1));
    return (tally->most_gpus >= least && tally->share.cpus / tally->cpus_per_gpu >= at_once) ||
           fails(tally, tally->tasks_per_gpu ? JC_FIELD_NTASKS_PER_GPU : JC_FIELD_CPUS_PER_GPU);
}

/* _can_job_run_on_node, and _verify_node_state for the least CPUs. */
static bool keep_cpus_with_memory(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    if (!demand->tracks_memory || !demand->tested_per_cpu)
        return true;
    enum jc_allocation allocation = demand->partition->allocation;
    int64_t per_core = jc_cpus_per_core(tally->node);
    int64_t most = jc_node_memory(tally->node) / demand->tested_per_cpu;
    int64_t cpus = tally->share.cpus;
    if ((demand->whole_nodes && cpus > most) ||
        (demand->mem_per_cpu && jc_max(demand->mincpus, demand->cpus_per_task) > most))
        return fails(tally, JC_FIELD_MEM_PER_CPU);
    if (allocation != JC_ALLOCATE_CPU && jc_tasks_on_a_core(demand) == 1 &&
        demand->cpus_per_task == 1) {
        tally->cpus_with_memory = most / per_core;
        /* If several nodes have enough CPUs together, a second try gives the last of them the CPUs
         * of all its GPUs' cores, and so more GPUs (eval_nodes_cpus_to_use). */
        bool may_regain = tally->has_own_cpus && tally->gres->per_job && demand->max_nodes > 1;
        cpus = jc_min(cpus, may_regain ? most : tally->cpus_with_memory);
    } else if (cpus > most) {
        int64_t step = allocation == JC_ALLOCATE_CPU ? 1 : jc_max(counted_per_core(tally), 1);
        cpus = jc_max(cpus - jc_round_up_to(cpus - most, step), 0);
    }
    tally->share.cpus = cpus - cpus % demand->cpus_per_task;
    return jc_min(tally->share.cpus, tally->cpus_with_memory) >=
               jc_max(demand->tasks_per_node, jc_max(tally->cpus_per_gpu, 1)) ||
           fails(tally, JC_FIELD_MEM_PER_CPU);
}

static void set_tasks(struct tally *tally, enum jc_field field, int64_t group, int64_t most)
{
    tally->group_field = field;
    tally->group = jc_max(group, 1);
    tally->share.tasks = most;
}

/* If the job's CPUs divide evenly among its GPUs, Slurm first tries that as --cpus-per-gpu
 * (_estimate_cpus_per_gres). */
static bool divides_among_gpus(const struct tally *tally)
{
    int64_t tasks = tally->demand->tasks;
    int64_t gpus = tally->total;
    return gpus && tasks && !tally->cpus_per_gpu &&
           (tasks % gpus == 0 ||
            (gpus % tasks == 0 && tally->demand->cpus_per_task % (gpus / tasks) == 0));
}

/* The first of these options that the job has decides (eval_nodes_select_cores). */
static void group_tasks(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    const struct jc_hardware *node = tally->node;
    int64_t tasks = demand->tasks;
    int64_t per_socket = jc_asked(demand->request->ntasks_per_socket);
    int64_t per_core = jc_tasks_on_a_core(demand);
    bool is_fixed = demand->request->max_nodes == jc_max(demand->request->min_nodes, 1);
    if (demand->tasks_per_node)
        set_tasks(tally, JC_FIELD_NTASKS_PER_NODE, demand->tasks_per_node, demand->tasks_per_node);
    else if (per_socket)
        set_tasks(tally, JC_FIELD_NTASKS_PER_SOCKET, per_socket,
                  jc_multiply(per_socket, node->sockets));
    else if (per_core)
        set_tasks(tally, JC_FIELD_NTASKS_PER_CORE, per_core,
                  jc_multiply(per_core, node->sockets * node->cores_per_socket));
    else if (tally->tasks_per_gpu && is_fixed)
        set_tasks(tally, JC_FIELD_NTASKS_PER_GPU, tasks / demand->request->max_nodes,
                  tasks / demand->request->max_nodes);
    else if (tally->tasks_per_gpu)
        set_tasks(tally, JC_FIELD_NTASKS_PER_GPU, tally->tasks_per_gpu, tasks);
    else if (tasks && (tasks == 1 || demand->request->max_nodes == 1))
        set_tasks(tally, JC_FIELD_NTASKS, tasks, tasks);
    else
        set_tasks(tally, JC_FIELD_NTASKS, 1,
                  is_fixed && tasks == demand->request->max_nodes ? 1 : JC_UNLIMITED);
}

/* Newer releases count no more tasks on a node than the job has, which may be less than a group.
 * The try at dividing its CPUs among its GPUs makes up the group again, unless that leaves the node
 * under one CPU for each of --ntasks-per-node. */
static bool count_tasks(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    bool overcommits = demand->request->overcommit == 1;
    group_tasks(tally);
    if (!overcommits)
        tally->share.tasks = jc_min(tally->share.tasks, tally->share.cpus / demand->cpus_per_task);
    if (tally->share.tasks < tally->group)
        return fails(tally, tally->group_field);
    if (!demand->tasks || !(demand->quirks & JC_QUIRK_ONE_TASK_NEEDS_ROOM))
        return true;
    bool is_left_short = demand->tasks_per_node && demand->tasks > 1 &&
                         demand->cpus_per_task == 1 && !overcommits && !demand->one_task_per_core;
    bool regains_group = divides_among_gpus(tally) && !is_left_short;
    tally->share.tasks =
        jc_min(tally->share.tasks, jc_max(demand->tasks, regains_group ? tally->group : 0));
    return true;
}

/* gres_filter_sock_core, up to where it turns to cores. */
static bool match_tasks_and_gpus(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    const struct jc_gres_demand *gres = tally->gres;
    struct jc_gpu_share *share = &tally->share;
    int64_t sockets = jc_max(demand->request->sockets_per_node, 1);
    /* Each of the job's other nodes must be left a GPU. */
    if (tally->total && tally->most_gpus != JC_UNLIMITED)
        tally->most_gpus =
            jc_min(tally->most_gpus, jc_max(tally->total - (demand->min_nodes - 1), 1));
    if (jc_multiply(gres->per_socket, sockets) > tally->most_gpus)
        return fails(tally, JC_FIELD_GRES_PER_SOCKET);
    share->gpus = jc_min(jc_min(share->gpus, tally->most_gpus),
                         gres->per_node ? gres->per_node : JC_UNLIMITED);
    if (tally->cpus_per_gpu) {
        share->gpus = jc_min(share->gpus, share->cpus / tally->cpus_per_gpu);
        if (share->gpus < jc_max(jc_max(gres->per_node, gres->per_task), 1))
            return fails(tally, JC_FIELD_MEM_PER_CPU);
        int64_t cpus = jc_multiply(share->gpus, tally->cpus_per_gpu);
        bool is_short =
            cpus < jc_max(demand->mincpus, jc_multiply(tally->group, demand->cpus_per_task));
        share->tasks = is_short ? tally->group : jc_min(share->tasks, cpus / demand->cpus_per_task);
    }
    if (gres->per_task)
        share->tasks = jc_min(share->tasks, share->gpus / gres->per_task);
    if (tally->tasks_per_gpu) {
        int64_t gpus = jc_min(share->gpus, share->tasks / tally->tasks_per_gpu);
        share->tasks = gpus * tally->tasks_per_gpu;
        share->gpus = gres->per_node ? share->gpus : gpus;
    }
    share->tasks -= share->tasks % tally->group;
    return share->tasks ||
           fails(tally, tally->tasks_per_gpu ? JC_FIELD_NTASKS_PER_GPU : tally->group_field);
}

/* The GPUs that Slurm counts CPUs for. GPUs that are attached to no socket count on every one. */
static int64_t gpus_with_cpus(const struct tally *tally)
{
    const struct jc_gres_demand *gres = tally->gres;
    if (gres->per_node)
        return gres->per_node;
    if (gres->per_socket)
        return jc_multiply(gres->per_socket, tally->node->sockets);
    return gres->per_task ? jc_multiply(gres->per_task, tally->share.tasks) : tally->share.gpus;
}

/* The rest of gres_filter_sock_core. */
static bool keep_cores_in_use(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    struct jc_gpu_share *share = &tally->share;
    tally->usable_cpus = share->cpus;
    if (share->tasks == JC_UNLIMITED)
        return true;
    int64_t per_core = jc_cpus_per_core(tally->node);
    per_core =
        jc_max(jc_min(per_core, jc_or_default(demand->request->threads_per_core, per_core)), 1);
    int64_t size = jc_tasks_on_a_core(demand) == 1 ? jc_round_up_to(demand->cpus_per_task, per_core)
                                                   : demand->cpus_per_task;
    share->tasks = jc_min(share->tasks, jc_max(tally->cores * per_core / size, tally->group - 1));
    /* For tasks that are one short of a group, Slurm takes their CPUs for cores. */
    int64_t cores =
        jc_divide_up(jc_multiply(share->tasks, size), share->tasks < tally->group ? 1 : per_core);
    if (!share->tasks || cores > tally->cores)
        return fails(tally,
                     demand->request->overcommit == 1 ? JC_FIELD_OVERCOMMIT : tally->group_field);
    int64_t for_gpus =
        jc_divide_up(jc_multiply(gpus_with_cpus(tally), tally->cpus_per_gpu), per_core);
    /* A node that slurm.conf describes by its CPUs alone has a socket for each, so its GPUs cannot
     * be attached to any one. */
    bool is_certain = tally->gres->per_socket ? tally->node->cores_per_socket == 1
                                              : tally->gres->per_node || demand->max_nodes == 1;
    if (is_certain && for_gpus > tally->cores)
        return fails(tally, JC_FIELD_CPUS_PER_GPU);
    if (divides_among_gpus(tally))
        for_gpus = jc_divide_up(
            jc_multiply(share->gpus,
                        jc_multiply(demand->tasks, demand->cpus_per_task) / tally->total),
            per_core);
    cores = jc_max(cores, for_gpus);
    if (demand->partition->allocation != JC_ALLOCATE_SOCKET && cores < tally->cores)
        share->cpus = jc_min(share->cpus, cores * per_core);
    if (!tally->has_own_cpus && (demand->cpus_per_task > 1 || !demand->one_task_per_core))
        share->cpus = jc_min(share->cpus, jc_multiply(share->tasks, demand->cpus_per_task));
    if (tally->cpus_per_gpu)
        share->gpus = jc_min(share->gpus, share->cpus / tally->cpus_per_gpu);
    return share->gpus >= jc_max(tally->gres->per_node, tally->gres->per_task) ||
           fails(tally, JC_FIELD_CPUS_PER_GPU);
}

/* The CPUs that Slurm sets out to find for the whole job (eval_nodes_get_rem_max_cpus). */
static int64_t cpus_sought(const struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    const struct jc_request *request = demand->request;
    bool keeps_total = (demand->quirks & JC_QUIRK_KEEPS_TOTAL_CPUS) && request->total_cpus > 0 &&
                       demand->cpus_per_task == request->cpus_per_task &&
                       (demand->tasks <= request->total_cpus || request->overcommit == 1);
    int64_t for_tasks = demand->overcommit ? 0 : jc_multiply(demand->tasks, demand->cpus_per_task);
    int64_t cpus = keeps_total ? request->total_cpus : jc_max(demand->cpus, for_tasks);
    return jc_max(jc_max(cpus, demand->min_nodes), jc_multiply(tally->total, demand->cpus_per_gpu));
}

/* The tasks that it works out from those (eval_nodes_set_max_tasks). */
static int64_t tasks_sought(const struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    if (demand->request->overcommit == 1 || demand->cpus_per_task == 1)
        return cpus_sought(tally);
    return demand->tasks_per_node ? JC_UNLIMITED
                                  : jc_max(cpus_sought(tally) / demand->cpus_per_task, 1);
}

/* A job with a total of GPUs takes no node with less than --mincpus (eval_nodes_gres). But a node
 * with more CPUs than are still sought counts as having that many (eval_nodes_cpus_to_use), and
 * little may be sought of a job's later nodes. */
static bool meet_mincpus(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    if (!tally->total || tally->share.cpus >= demand->mincpus)
        return true;
    bool has_one_node = demand->max_nodes == 1 || (tally->total == 1 && !demand->counted_count);
    if (has_one_node && tally->share.cpus <= cpus_sought(tally))
        return fails(tally, JC_FIELD_MINCPUS);
    tally->share.cpus = demand->mincpus;
    return true;
}

/* A job with no count of tasks has as many on each node as fill --mincpus (_get_task_count).
 * Whether a job of at most one node finds their CPUs depends on how the cluster distributes tasks.
 */
static bool fill_mincpus_with_tasks(struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    if (demand->tasks || demand->tasks_per_node || demand->whole_nodes ||
        demand->request->overcommit == 1 || demand->max_nodes == 1 || tally->total > 1)
        return true;
    return tally->share.cpus / demand->cpus_per_task >= demand->mincpus / demand->cpus_per_task ||
           fails(tally, JC_FIELD_MINCPUS);
}

/* GPUs that follow tasks are counted only for the tasks that are sought (eval_nodes_gres). */
static bool keep_gpus_in_use(struct tally *tally)
{
    const struct jc_gres_demand *gres = tally->gres;
    struct jc_gpu_share *share = &tally->share;
    if (!tally->total || gres->per_node)
        return true;
    if (gres->per_task)
        share->gpus = jc_min(
            share->gpus, jc_multiply(jc_min(share->tasks, tasks_sought(tally)), gres->per_task));
    return tally->tasks_per_gpu <= 1 || tally->demand->request->overcommit == 1 ||
           tasks_sought(tally) >= tally->demand->tasks || fails(tally, JC_FIELD_NTASKS_PER_GPU);
}

/* In the end a node may get more tasks than were counted for it (dist_tasks). */
static int64_t tasks_held(const struct tally *tally)
{
    const struct jc_demand *demand = tally->demand;
    bool is_cut = demand->request->overcommit != 1 || tally->total;
    int64_t tasks =
        jc_max((is_cut ? tally->share.cpus : tally->usable_cpus) / demand->cpus_per_task, 1);
    if (demand->request->overcommit == 1 && demand->whole_nodes)
        tasks = jc_max(jc_unreserved_cpus(demand, tally->node) / demand->cpus_per_task, 1);
    else if (demand->overcommit)
        tasks = JC_UNLIMITED;
    else
        tasks = jc_min(tasks, cpus_with_gpus(tally) / demand->cpus_per_task);
    return tally->gres->per_task ? jc_min(tasks, tally->share.gpus / tally->gres->per_task) : tasks;
}

struct jc_gpu_share jc_gpu_share(const struct jc_demand *demand, const struct jc_hardware *node)
{
    const struct jc_gres_demand *gres = demand->gres;
    struct tally tally = {
        .demand = demand,
        .node = node,
        .gres = gres,
        .tasks_per_gpu = jc_asked(demand->request->ntasks_per_gpu),
        .cpus_per_gpu = demand->cpus_per_gpu,
        .total = gres->per_task && demand->tasks ? jc_multiply(gres->per_task, demand->tasks)
                                                 : gres->per_job,
        .cpus_with_memory = JC_UNLIMITED,
    };
    if (tally.tasks_per_gpu && demand->request->cpus_per_gpu <= 0)
        tally.cpus_per_gpu = jc_multiply(tally.tasks_per_gpu, demand->cpus_per_task);
    else
        tally.has_own_cpus = tally.cpus_per_gpu > 0;
    if (count_cpus(&tally) && count_gpus(&tally) && keep_cpus_with_memory(&tally) &&
        count_tasks(&tally) && match_tasks_and_gpus(&tally) && keep_cores_in_use(&tally) &&
        fill_mincpus_with_tasks(&tally) && meet_mincpus(&tally) && keep_gpus_in_use(&tally)) {
        tally.share.cpus = jc_min(tally.share.cpus, tally.cpus_with_memory);
        tally.share.tasks = tasks_held(&tally);
    }
    return tally.share;
}
