/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows select/cons_tres: _allocate_sc for CPUs, and gres_select_filter_remove_unusable for gres
 * (22.05 to 26.05). Memory follows can_job_run_on_node, which is _can_job_run_on_node in 24.11 and
 * 26.05. The plain comparisons with a node's hardware follow _build_node_list. */
#include "lib/place/suits.h"

#include "lib/place/cpus.h"

/* A whole node comes with all of its GPUs, and each needs its CPUs and memory. */
static int64_t gpus_charged(const struct jc_demand *demand, const struct jc_hardware *node)
{
    int64_t gpus = demand->gpus_per_node;
    if (demand->whole_nodes && (demand->quirks & JC_QUIRK_ALL_GPUS_CHARGED))
        JC_EACH (gres, demand->gres, demand->gres_count)
            if (gres->is_gpu)
                gpus = jc_max(gpus, jc_gres_count(node->gres, gres->name, gres->type));
    return gpus;
}

static int64_t cpus_for_tasks(const struct jc_demand *demand)
{
    int64_t tasks = jc_max(demand->room, demand->overcommit ? 0 : demand->tasks_per_node);
    return jc_multiply(jc_max(tasks, 1), demand->cpus_per_task);
}

static int64_t cpus_for_gpus(const struct jc_demand *demand)
{
    int64_t gpus = demand->gpus_per_node;
    if (demand->gres_count == 1)
        gpus = jc_max(gpus, jc_multiply(demand->gres->per_socket,
                                        jc_asked(demand->request->sockets_per_node)));
    return jc_multiply(demand->cpus_per_gpu, gpus);
}

/* Where memory is short, --gpus-per-socket may start with the CPUs of a single GPU. */
static int64_t cpus_charged_for_gpus(const struct jc_demand *demand)
{
    return demand->request->gres_per_socket ? demand->cpus_per_gpu : cpus_for_gpus(demand);
}

/* The CPUs that the job pays --mem-per-cpu for. A job with any count of tasks, or with gres, need
 * not be given those of --mincpus, though a node must have the memory for them. */
static int64_t cpus_charged(const struct jc_demand *demand)
{
    int64_t for_tasks = demand->overcommit ? demand->room : cpus_for_tasks(demand);
    bool may_get_fewer = demand->tasks || demand->tasks_per_node || demand->gres_count ||
                         demand->request->ntasks_per_socket > 0 || jc_tasks_on_a_core(demand);
    int64_t least = may_get_fewer && demand->cpus_per_node == demand->mincpus
                        ? demand->cpus_per_task
                        : demand->cpus_per_node;
    return jc_max(jc_max(least, for_tasks), cpus_charged_for_gpus(demand));
}

static enum jc_field field_for_room(const struct jc_request *request)
{
    if (request->ntasks_per_socket > 0)
        return JC_FIELD_NTASKS_PER_SOCKET;
    return request->ntasks_per_core > 0 ? JC_FIELD_NTASKS_PER_CORE : JC_FIELD_NTASKS_PER_GPU;
}

static enum jc_field field_for_cpus(const struct jc_demand *demand, int64_t most)
{
    const struct jc_request *request = demand->request;
    if (request->cpus_per_task > most)
        return JC_FIELD_CPUS_PER_TASK;
    if (demand->mincpus > most)
        return JC_FIELD_MINCPUS;
    if (jc_multiply(jc_asked(request->ntasks_per_node), jc_max(request->cpus_per_task, 1)) > most)
        return JC_FIELD_NTASKS_PER_NODE;
    if (cpus_for_gpus(demand) > most)
        return JC_FIELD_CPUS_PER_GPU;
    if (!demand->tasks_per_node && demand->room > 1 && cpus_for_tasks(demand) > most)
        return field_for_room(request);
    if (!demand->partition->memory.max_per_cpu)
        return JC_FIELD_CPUS_PER_TASK;
    return demand->mem_per_cpu ? JC_FIELD_MEM_PER_CPU : JC_FIELD_MEM;
}

static bool has_enough(struct jc_obstacle *lack, enum jc_obstacle_kind kind, enum jc_field field,
                       int64_t asked, int64_t most)
{
    if (asked <= most)
        return true;
    *lack = (struct jc_obstacle){.kind = kind, .field = field, .asked = asked, .most = most};
    return false;
}

static bool has_gres(const struct jc_demand *demand, const struct jc_hardware *node,
                     struct jc_obstacle *lack)
{
    JC_EACH (gres, demand->gres, demand->gres_count) {
        int64_t count = jc_gres_count(node->gres, gres->name, gres->type);
        if (has_enough(lack, JC_LACKS_GRES, gres->field, gres->each_node, count))
            continue;
        lack->name = gres->name;
        lack->type = gres->type;
        lack->position = (size_t)(gres - demand->gres);
        return false;
    }
    return true;
}

/* Where Slurm's CPUs are whole cores, _allocate_sc() sees one thread in each. It compares that with
 * --threads-per-core unless the tasks on a core are limited. */
static int64_t threads_seen(const struct jc_demand *demand, const struct jc_hardware *node)
{
    bool sees_one = node->cpus == node->sockets * node->cores_per_socket &&
                    demand->request->ntasks_per_core == JC_UNSET && !demand->one_task_per_core &&
                    !jc_is_linear(demand);
    return sees_one ? 1 : node->threads_per_core;
}

static bool has_layout(const struct jc_demand *demand, const struct jc_hardware *node,
                       struct jc_obstacle *lack)
{
    const struct jc_request *request = demand->request;
    return has_enough(lack, JC_LACKS_SOCKETS, JC_FIELD_SOCKETS_PER_NODE, request->sockets_per_node,
                      node->sockets) &&
           has_enough(lack, JC_LACKS_CORES, JC_FIELD_CORES_PER_SOCKET, request->cores_per_socket,
                      node->cores_per_socket) &&
           has_enough(lack, JC_LACKS_THREADS, JC_FIELD_THREADS_PER_CORE, request->threads_per_core,
                      threads_seen(demand, node));
}

/* Slurm counts a CPU for each task of --ntasks-per-socket, however many the task asks for. */
static bool has_sockets_for_tasks(const struct jc_demand *demand, const struct jc_hardware *node,
                                  struct jc_obstacle *lack)
{
    int64_t per_socket = demand->request->ntasks_per_socket;
    if (per_socket <= 0 || jc_is_linear(demand) || !(demand->quirks & JC_QUIRK_CPUS_PER_SOCKET))
        return true;
    int64_t tasks = demand->overcommit ? 0 : demand->tasks_per_node;
    return has_enough(lack, JC_LACKS_SOCKETS, JC_FIELD_NTASKS_PER_SOCKET,
                      jc_divide_up(tasks, per_socket), node->sockets) &&
           has_enough(lack, JC_LACKS_CORES, JC_FIELD_NTASKS_PER_SOCKET,
                      jc_divide_up(per_socket, jc_cpus_per_core(node)), node->cores_per_socket);
}

/* The CPUs that count towards --mincpus. A request that MaxMemPerCPU has raised is met in any case.
 */
static int64_t cpus_for_minimum(const struct jc_demand *demand, const struct jc_hardware *node)
{
    /* Slurm compares --ntasks-per-node with the CPUs of slurm.conf only if there are several tasks.
     */
    bool is_compared =
        demand->tasks > 1 || jc_max(demand->mincpus, demand->cpus_per_task) > node->cpus;
    int64_t cpus = jc_min(jc_usable_cpus(demand, node), is_compared ? node->cpus : JC_UNLIMITED);
    int64_t size = demand->cpus_per_task;
    if (!(demand->quirks & JC_QUIRK_WHOLE_TASKS_ONLY) || demand->gres_count ||
        jc_is_linear(demand) || demand->cpus_per_node != demand->request->mincpus ||
        size != jc_max(demand->request->cpus_per_task, 1) || size > cpus)
        return cpus;
    int64_t used = jc_used_per_core(demand, node);
    if (demand->tasks_per_core == 1 && size > used)
        return cpus / (jc_divide_up(size, used) * used) * size;
    bool is_capped = demand->tasks_per_node && !demand->whole_nodes;
    int64_t tasks = jc_min(cpus / size, is_capped ? demand->tasks_per_node : JC_UNLIMITED);
    if (demand->request->ntasks_per_socket > 0)
        tasks = jc_min(tasks, jc_multiply(demand->request->ntasks_per_socket, node->sockets));
    return tasks * size;
}

/* With one task to a core, each task of --ntasks-per-node needs its core even where the job gets
 * all the threads (gres_filter_sock_core). */
static int64_t most_tasks_per_node(const struct jc_demand *demand, const struct jc_hardware *node)
{
    bool needs_cores = jc_tasks_on_a_core(demand) == 1 && jc_cpus_per_core(node) > 1 &&
                       !demand->overcommit && !jc_is_linear(demand);
    return needs_cores ? node->sockets * node->cores_per_socket : JC_UNLIMITED;
}

/* Once it has counted --mem-per-cpu, Slurm keeps only the CPUs of whole tasks. */
static int64_t cpus_for_job(const struct jc_demand *demand, const struct jc_hardware *node)
{
    int64_t cpus = jc_offered_cpus(demand, node);
    bool is_trimmed = demand->cpus_per_gpu && demand->tested_per_cpu && demand->tracks_memory &&
                      !demand->whole_nodes && cpus >= demand->cpus_per_task;
    return is_trimmed ? cpus - cpus % demand->cpus_per_task : cpus;
}

static bool has_cpus(const struct jc_demand *demand, const struct jc_hardware *node,
                     struct jc_obstacle *lack)
{
    if (jc_cpus_follow_tasks(demand))
        return true;
    if (!has_enough(lack, JC_LACKS_CPUS, JC_FIELD_NTASKS_PER_NODE, demand->tasks_per_node,
                    most_tasks_per_node(demand, node)))
        return false;
    if (has_enough(lack, JC_LACKS_CPUS, JC_NO_FIELD, demand->cpus_per_node,
                   cpus_for_minimum(demand, node)) &&
        has_enough(lack, JC_LACKS_CPUS, JC_NO_FIELD,
                   jc_max(cpus_for_tasks(demand), cpus_for_gpus(demand)),
                   cpus_for_job(demand, node)))
        return true;
    lack->field = field_for_cpus(demand, lack->most);
    return false;
}

/* A node that slurm.conf describes by its CPUs alone has a socket for each. Its GPUs belong to all
 * of them, so --gpus-per-socket needs its CPUs on every one (gres_filter_sock_core). */
static bool has_cpus_on_each_socket(const struct jc_demand *demand, const struct jc_hardware *node,
                                    struct jc_obstacle *lack)
{
    if (node->cores_per_socket != 1 || demand->gres_count != 1)
        return true;
    int64_t gpus = jc_multiply(demand->gres->per_socket, node->sockets);
    return has_enough(lack, JC_LACKS_CPUS, JC_FIELD_CPUS_PER_GPU,
                      jc_multiply(gpus, demand->cpus_per_gpu), node->cpus);
}

/* MaxCPUsPerNode does not trim a whole node; it rules the node out. With --ntasks-per-gpu, the
 * GPUs that the job did not ask for need no CPUs. */
static bool can_be_had_whole(const struct jc_demand *demand, const struct jc_hardware *node,
                             struct jc_obstacle *lack)
{
    if (!demand->whole_nodes || jc_is_linear(demand))
        return true;
    int64_t cpus = jc_unreserved_cpus(demand, node);
    int64_t gpus =
        demand->request->ntasks_per_gpu > 0 ? demand->gpus_per_node : gpus_charged(demand, node);
    return has_enough(lack, JC_LACKS_CPUS, JC_FIELD_SHARING, cpus,
                      demand->partition->max_cpus_per_node) &&
           has_enough(lack, JC_LACKS_CPUS, JC_FIELD_CPUS_PER_GPU,
                      jc_multiply(demand->cpus_per_gpu, gpus), cpus);
}

static int64_t memory_on_offer(const struct jc_demand *demand, const struct jc_hardware *node)
{
    return demand->tracks_memory ? jc_node_memory(node) : node->memory;
}

/* If tasks are to have a core each, every CPU that --ntasks-per-node or the GPUs need must find
 * --mem-per-cpu for a whole core, even in a job with gres. */
static int64_t cpus_of_tasks_cores(const struct jc_demand *demand, const struct jc_hardware *node)
{
    int64_t per_core = jc_tasks_on_a_core(demand);
    if (per_core != 1 || demand->cpus_per_task != 1 || demand->overcommit ||
        demand->partition->allocation != JC_ALLOCATE_CORE)
        return 0;
    return jc_multiply(jc_max(jc_max(demand->tasks_per_node, 1), cpus_charged_for_gpus(demand)),
                       jc_cpus_per_core(node));
}

/* A job pays for every thread of a whole node, unless it asks for fewer with --threads-per-core. */
static int64_t cpus_of_whole_node(const struct jc_demand *demand, const struct jc_hardware *node)
{
    int64_t threads = demand->request->threads_per_core;
    int64_t cpus = jc_unreserved_cpus(demand, node);
    if (threads != JC_UNSET)
        cpus = jc_min(jc_usable_cpus(demand, node),
                      jc_is_linear(demand)
                          ? cpus
                          : jc_multiply(jc_divide_up(cpus, jc_cpus_per_core(node)), threads));
    return jc_min(cpus, jc_cpu_limit(demand, node));
}

/* Whether the job has fewer tasks than --ntasks-per-node allows on its nodes. */
static bool leaves_room_on_nodes(const struct jc_demand *demand)
{
    int64_t each = demand->tasks_per_node;
    return demand->tasks && each &&
           (demand->tasks % each || demand->tasks / each < demand->min_nodes);
}

static int64_t cpus_needing_memory(const struct jc_demand *demand, const struct jc_hardware *node)
{
    /* CPUs that are only counted, for tasks that the job does not have, need not fill a core. */
    bool is_counted = demand->overcommit ? demand->room > 1 : leaves_room_on_nodes(demand);
    int64_t cpus = jc_round_up_to(cpus_charged(demand), is_counted ? 1 : jc_cpu_step(demand, node));
    if (demand->whole_nodes)
        cpus = cpus_of_whole_node(demand, node);
    else if (!demand->gres_count || demand->cpus_per_gpu)
        cpus = jc_multiply(cpus, jc_charged_per_cpu(demand, node));
    if (demand->mem_per_cpu)
        cpus = jc_max(cpus, demand->cpus_per_node);
    return jc_max(cpus, cpus_of_tasks_cores(demand, node));
}

static bool has_memory_for(struct jc_obstacle *lack, enum jc_field field, int64_t each,
                           int64_t units, int64_t most)
{
    if (has_enough(lack, JC_LACKS_MEMORY, field, jc_multiply(each, units), most))
        return true;
    lack->units = units;
    return false;
}

/* Where memory is not tracked, Slurm only compares the option's own value with the node. */
static bool has_memory(const struct jc_demand *demand, const struct jc_hardware *node,
                       struct jc_obstacle *lack)
{
    int64_t most = memory_on_offer(demand, node);
    bool tracks = demand->tracks_memory;
    if (demand->mem_per_gpu && tracks &&
        !has_memory_for(lack, JC_FIELD_MEM_PER_GPU, demand->mem_per_gpu, gpus_charged(demand, node),
                        most))
        return false;
    if (demand->tested_per_cpu)
        return has_memory_for(lack, JC_FIELD_MEM_PER_CPU, demand->tested_per_cpu,
                              tracks ? cpus_needing_memory(demand, node) : 1, most);
    return has_memory_for(lack, JC_FIELD_MEM, demand->mem_per_node, 1, most);
}

static bool has_cpus_and_memory(const struct jc_demand *demand, const struct jc_hardware *node,
                                struct jc_obstacle *lack)
{
    return has_cpus(demand, node, lack) && has_cpus_on_each_socket(demand, node, lack) &&
           can_be_had_whole(demand, node, lack) && has_memory(demand, node, lack);
}

/* The share decides, though it leaves out memory per node. A plain lack of CPUs or memory makes the
 * clearer message, if there is one. */
static bool has_gpu_share(const struct jc_demand *demand, const struct jc_hardware *node,
                          struct jc_gpu_share *share, struct jc_obstacle *lack)
{
    *share = jc_gpu_share(demand, node);
    if (!share->cpus)
        return has_cpus_and_memory(demand, node, lack) &&
               jc_blame(lack, JC_LACKS_SHARE, share->field, NULL);
    return (demand->tracks_memory && !demand->mem_per_node) || has_memory(demand, node, lack);
}

bool jc_node_suits(const struct jc_demand *demand, const struct jc_hardware *node,
                   struct jc_gpu_share *share, struct jc_obstacle *lack)
{
    *share = (struct jc_gpu_share){0};
    return has_gres(demand, node, lack) && has_layout(demand, node, lack) &&
           has_sockets_for_tasks(demand, node, lack) &&
           (demand->follows_gpu_shares ? has_gpu_share(demand, node, share, lack)
                                       : has_cpus_and_memory(demand, node, lack)) &&
           has_enough(lack, JC_LACKS_TMP, JC_FIELD_TMP, demand->request->tmp, node->tmp);
}

int64_t jc_node_has(const struct jc_demand *demand, const struct jc_hardware *node,
                    const struct jc_obstacle *lack)
{
    switch (lack->kind) {
    case JC_LACKS_GRES:
        return jc_gres_count(node->gres, lack->name, lack->type);
    case JC_LACKS_SOCKETS:
        return node->sockets;
    case JC_LACKS_CORES:
        return node->cores_per_socket;
    case JC_LACKS_THREADS:
        return threads_seen(demand, node);
    case JC_LACKS_CPUS:
        return lack->field == JC_FIELD_MINCPUS ? cpus_for_minimum(demand, node)
                                               : cpus_for_job(demand, node);
    case JC_LACKS_MEMORY:
        return memory_on_offer(demand, node);
    default:
        return node->tmp;
    }
}
