/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows what the controller does to a request before it looks at nodes. The Slurm functions that
 * are named here are in 22.05 to 26.05 unless a comment says otherwise. */
#include "lib/place/demand.h"

#include "lib/place/cpus.h"
#include "lib/place/demand_gres.h"
#include "lib/place/demand_sizes.h"

static bool note_counted(const struct jc_features *term, void *context)
{
    struct jc_demand *demand = context;
    if (term->nodes && demand->counted_count < JC_MOST_COUNTED_FEATURES)
        demand->counted[demand->counted_count++] = term;
    return false;
}

static void read_features(struct jc_arena *arena, struct jc_demand *demand)
{
    if (!demand->request->constraint)
        return;
    if (jc_features_parse(arena, demand->request->constraint, &demand->all_features))
        demand->doubtful = true;
    jc_features_find(&demand->all_features, note_counted, demand);
    /* If any term has a count, Slurm does not require each node to match the expression
     * (valid_feature_counts). */
    if (demand->counted_count)
        demand->doubtful = true;
    else
        demand->features = demand->all_features;
}

/* Slurm takes the first of these counts that the job gives, and skips any node that cannot hold
 * that many tasks, even if the job has fewer (_select_cores in 22.05, eval_nodes_select_cores in
 * 24.11 and 26.05). With --overcommit, only --ntasks-per-node has that effect. */
static void read_room(struct jc_demand *demand)
{
    const struct jc_request *request = demand->request;
    bool needs_room = (demand->quirks & JC_QUIRK_ROOM_FOR_TASKS) && !jc_is_linear(demand);
    /* The first of several nodes of --nodelist may be taken all the same (eval_nodes_cpus_to_use).
     */
    bool may_skip_node = !request->nodelist || demand->max_nodes == 1 || demand->tasks <= 1;
    if (demand->tasks_per_node || demand->overcommit) {
        demand->room = needs_room ? demand->tasks_per_node : 0;
    } else if (request->ntasks_per_socket > 0 || request->ntasks_per_core > 0) {
        int64_t tasks = jc_or_default(request->ntasks_per_socket, request->ntasks_per_core);
        demand->room = needs_room && may_skip_node ? tasks : 0;
    } else if ((demand->quirks & JC_QUIRK_TASKS_FROM_GPUS) && request->ntasks_per_gpu > 0 &&
               demand->gres_count == 1 && demand->gres->per_job && !demand->one_task_per_core) {
        demand->room = demand->tasks / jc_max(demand->min_nodes, demand->listed_min_nodes);
        demand->most_per_node = demand->tasks;
    }
}

/* In newer releases of select/cons_tres, a job with gres that gives the size of its tasks needs
 * CPUs for them all, even with --overcommit. */
static void read_overcommit(struct jc_demand *demand)
{
    if ((demand->quirks & JC_QUIRK_OVERCOMMIT_NEEDS_CPUS) && !jc_is_linear(demand) &&
        demand->gres_count && demand->request->cpus_per_task > 0 && demand->overcommit) {
        demand->overcommit = false;
        demand->doubtful = true;
    }
}

static void read_core_use(struct jc_demand *demand)
{
    if (jc_is_linear(demand))
        return;
    /* With CR_ONE_TASK_PER_CORE, a job that has CPUs per GPU or whole nodes often gets every thread
     * of its cores, whatever it asks for. In a list of partitions it may keep the DefCpuPerGPU of
     * another. */
    if (demand->one_task_per_core && demand->gres_count &&
        (demand->whole_nodes || jc_cpus_per_gpu(demand) || demand->request->ntasks_per_gpu > 0 ||
         jc_names_several_partitions(demand->request))) {
        demand->doubtful = true;
        return;
    }
    demand->tasks_per_core = jc_max(demand->request->ntasks_per_core, demand->one_task_per_core);
    demand->threads_per_core = jc_asked(demand->request->threads_per_core);
}

/* Whether a node may be asked to take more tasks than fit in the CPUs of its GPUs. */
static bool has_tasks_beyond_gpus(const struct jc_demand *demand)
{
    int64_t gpus = jc_max(demand->gpus_per_node, demand->gres->per_job);
    return demand->max_nodes > 1 && demand->tasks > jc_multiply(gpus, demand->cpus_per_gpu) &&
           (demand->gres->per_job || !(demand->quirks & JC_QUIRK_GPUS_CPUS_ADD_UP));
}

/* Slurm enforces --ntasks-per-node against a larger --ntasks mostly by trimming the CPUs that a
 * node offers (_allocate_sc). In these cases it does not trim them, or the tasks need none. */
static bool may_exceed_tasks_per_node(const struct jc_demand *demand)
{
    const struct jc_request *request = demand->request;
    int64_t for_tasks = jc_multiply(demand->tasks_per_node, jc_max(request->cpus_per_task, 1));
    bool has_more_cpus =
        demand->cpus_per_gpu || (demand->partition && demand->partition->memory.max_per_cpu &&
                                 demand->cpus_per_node > for_tasks);
    bool has_maximum =
        request->max_nodes > 0 ||
        (demand->partition &&
         demand->tasks > jc_multiply(demand->tasks_per_node, demand->partition->max_nodes));
    if (request->gres_per_job && has_maximum &&
        (has_more_cpus || demand->one_task_per_core || request->overcommit == 1))
        return true;
    if ((demand->quirks & JC_QUIRK_TASKS_PER_NODE_HOLDS) || request->min_nodes <= 0 ||
        jc_is_linear(demand) || (request->max_nodes > 1 && !request->gres_per_job))
        return false;
    if (demand->whole_nodes || request->max_nodes <= 0)
        return demand->whole_nodes;
    return demand->overcommit || has_more_cpus ||
           (demand->tasks_per_core == 1 && demand->cpus_per_task > 1) ||
           (demand->gres_count && (demand->doubtful || demand->one_task_per_core));
}

static void read_most_tasks(struct jc_demand *demand)
{
    int64_t on_nodes = jc_multiply(demand->tasks_per_node, demand->min_nodes);
    demand->most_tasks = JC_UNLIMITED;
    if (!demand->tasks_per_node) {
        demand->doubtful |= demand->cpus_per_gpu && has_tasks_beyond_gpus(demand);
    } else if (demand->tasks > on_nodes && may_exceed_tasks_per_node(demand)) {
        demand->doubtful = true;
        /* The tasks that Slurm leaves out need none of the CPUs that it added for memory. */
        if (demand->partition && demand->partition->memory.max_per_cpu && !demand->mem_per_cpu &&
            demand->cpus_per_task > jc_max(demand->request->cpus_per_task, 1))
            demand->tasks = on_nodes;
    } else {
        demand->most_tasks = demand->tasks_per_node;
    }
}

/* Whether MaxMemPerCPU is sure to leave a job's CPUs as the demand has them. */
static bool has_certain_cpus(const struct jc_demand *demand)
{
    int64_t limit = demand->partition->memory.max_per_cpu;
    int64_t cpus = jc_max(jc_max(demand->mincpus, demand->request->cpus_per_task), 1);
    bool is_sized = (demand->quirks & JC_QUIRK_MEMORY_SIZES_TASKS) &&
                    demand->request->overcommit != 1 && !demand->whole_nodes;
    return !limit || demand->mem_per_cpu || demand->mem_per_gpu ||
           (demand->mem_per_node && (is_sized || demand->mem_per_node <= jc_multiply(limit, cpus)));
}

static bool may_follow_gpu_shares(const struct jc_demand *demand)
{
    const struct jc_request *request = demand->request;
    if (!demand->partition || jc_is_linear(demand) || demand->gres_count != 1 ||
        !demand->gres->is_gpu || (request->ntasks_per_gpu > 0 && !demand->gres->per_job))
        return false;
    bool is_plain = request->gres && !request->gres_per_job && !request->gres_per_task &&
                    !request->gres_per_socket && request->overcommit != 1 && !demand->whole_nodes &&
                    demand->mincpus <= demand->cpus_per_task;
    if (!(demand->quirks & (JC_QUIRK_GPU_SHARES | (is_plain ? JC_QUIRK_PLAIN_GPU_SHARES : 0))))
        return false;
    bool may_borrow_default = demand->one_task_per_core &&
                              jc_names_several_partitions(demand->request) &&
                              !demand->cpus_per_gpu && request->cpus_per_task == JC_UNSET;
    bool exceeds_tasks_per_node =
        demand->whole_nodes && demand->tasks_per_node && demand->most_tasks == JC_UNLIMITED &&
        (demand->max_nodes > 1 || demand->cpus_per_gpu || request->overcommit == 1);
    return !may_borrow_default && !exceeds_tasks_per_node && request->core_spec == JC_UNSET &&
           request->thread_spec == JC_UNSET && has_certain_cpus(demand);
}

/* Shares need none of the guesses at --overcommit that were made for other jobs with gres. A job
 * that gives the size of its tasks needs CPUs for them all (gres_job_state_validate). */
static void follow_gpu_shares(struct jc_demand *demand)
{
    const struct jc_request *request = demand->request;
    demand->follows_gpu_shares = true;
    demand->overcommit = request->overcommit == 1 && request->cpus_per_task == JC_UNSET;
    if (jc_tasks_on_a_core(demand) == 1 &&
        (request->cpus_per_gpu > 0 || request->ntasks_per_gpu == JC_UNSET))
        demand->cpus_of_gpus = jc_multiply(demand->cpus_per_gpu, demand->gres->per_job);
}

/* With --gpus and --cpus-per-gpu, an older release finds all the job's CPUs among those of GPUs. */
static void read_cpus_of_gpus(struct jc_demand *demand)
{
    if ((demand->quirks & JC_QUIRK_GPUS_CPUS_ADD_UP) && demand->request->cpus_per_gpu > 0 &&
        demand->cpus_per_gpu && demand->gres_count == 1 && demand->gres->per_job &&
        !demand->gres->per_node && demand->request->overcommit != 1 && demand->cpus_per_task == 1)
        demand->cpus_of_gpus = jc_max(demand->cpus, jc_demand_tasks(demand, demand->min_nodes));
}

static int64_t lowest_min_nodes(struct jc_arena *arena, const struct jc_cluster *cluster,
                                const struct jc_partition *partition,
                                const struct jc_request *request)
{
    if (!partition || partition->min_nodes <= 1 || !jc_names_several_partitions(request))
        return partition ? partition->min_nodes : 0;
    struct jc_strings names = jc_split(arena, request->partition, ",");
    int64_t lowest = partition->min_nodes;
    if (!jc_strings_contain(names, partition->name))
        return lowest;
    JC_EACH (name, names.items, names.count) {
        const struct jc_partition *other = jc_cluster_partition(cluster, *name);
        lowest = other ? jc_min(lowest, other->min_nodes) : lowest;
    }
    return lowest;
}

/* select/linear can start a job whose --ntasks-per-node disagrees with its tasks or its CPUs. */
static bool ignores_tasks_per_node(const struct jc_demand *demand)
{
    bool has_fewer =
        demand->tasks < demand->tasks_per_node && (demand->tasks == 1 || demand->cpus_per_task > 1);
    return jc_is_linear(demand) && demand->tasks && (has_fewer || demand->overcommit);
}

static bool is_beyond_model(const struct jc_request *request)
{
    return request->min_nodes == 0 || request->ntasks == 0 || request->contiguous == 1 ||
           request->enforce_binding == 1 || request->core_spec != JC_UNSET ||
           request->thread_spec != JC_UNSET || request->reservation ||
           jc_equal(request->distribution, "arbitrary");
}

void jc_demand_parse(struct jc_arena *arena, const struct jc_request *request,
                     struct jc_demand *parsed)
{
    *parsed = (struct jc_demand){.request = request};
    jc_demand_parse_gres(arena, parsed);
    read_features(arena, parsed);
}

void jc_demand_derive(struct jc_arena *arena, const struct jc_cluster *cluster,
                      const struct jc_partition *partition, const struct jc_request *request,
                      const struct jc_demand *parsed, struct jc_demand *demand)
{
    *demand = (struct jc_demand){
        .request = request,
        .partition = partition,
        .min_nodes = jc_max(request->min_nodes, 1),
        .max_nodes = request->max_nodes > 0 ? request->max_nodes : JC_UNLIMITED,
        .listed_min_nodes = lowest_min_nodes(arena, cluster, partition, request),
        .tasks = jc_asked(request->ntasks),
        .tasks_per_node = jc_asked(request->ntasks_per_node),
        .cpus_per_task = jc_max(request->cpus_per_task, 1),
        .mincpus = jc_asked(request->mincpus),
        .one_task_per_core = cluster && cluster->settings.one_task_per_core,
        .overcommit = request->overcommit == 1,
        .whole_nodes =
            jc_equal(request->sharing, "exclusive") ||
            (partition && (partition->exclusive || partition->allocation == JC_ALLOCATE_NODE)),
        .tracks_memory =
            partition ? partition->tracks_memory : cluster && cluster->settings.tracks_memory,
        .quirks = cluster ? cluster->quirks : 0,
        .doubtful = is_beyond_model(request),
    };
    demand->max_nodes = jc_max(demand->max_nodes, demand->min_nodes);
    demand->doubtful |= parsed->doubtful;
    demand->features = parsed->features;
    demand->all_features = parsed->all_features;
    for (; demand->counted_count < parsed->counted_count; demand->counted_count++)
        demand->counted[demand->counted_count] = parsed->counted[demand->counted_count];
    if (ignores_tasks_per_node(demand))
        demand->tasks_per_node = 0;
    jc_demand_derive_gres(arena, demand, parsed);
    read_overcommit(demand);
    read_core_use(demand);
    jc_demand_derive_sizes(demand);
    read_room(demand);
    read_most_tasks(demand);
    if (may_follow_gpu_shares(demand))
        follow_gpu_shares(demand);
    else
        read_cpus_of_gpus(demand);
}

void jc_demand_read(struct jc_arena *arena, const struct jc_cluster *cluster,
                    const struct jc_partition *partition, const struct jc_request *request,
                    struct jc_demand *demand)
{
    struct jc_demand parsed;
    jc_demand_parse(arena, request, &parsed);
    jc_demand_derive(arena, cluster, partition, request, &parsed, demand);
}
