/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From what squeue shows to the requests that may lie behind it. squeue does not say whether memory
 * is for a node or a CPU, or a default; whether a maximum of nodes or a number of tasks was given;
 * or whether a time is only the partition's MaxTime, and whole nodes its OverSubscribe
 * (_pack_default_job_details, 22.05 to 26.05). */
#include "lib/live/lines.h"
#include "lib/why/state.h"

/* One amount of a list such as "cpu=2,mem=4000M,node=1". */
static int64_t amount_in(const char *tres, const char *key)
{
    for (; tres; tres = strchr(tres, ',')) {
        tres += *tres == ',';
        if (jc_starts_with(tres, key))
            return jc_shown_number(tres + strlen(key), JC_UNSET);
    }
    return JC_UNSET;
}

static int64_t above(const char *text, int64_t usual)
{
    int64_t number = jc_shown_number(text, usual);
    return number > usual ? number : JC_UNSET;
}

static int64_t first_count(struct jc_arena *arena, const char *gres)
{
    struct jc_gres_list list = {0};
    return jc_gres_parse(arena, gres, &list) || !list.count ? JC_UNSET : list.items->count;
}

static int64_t for_each_gpu(struct jc_arena *arena, const char *tres)
{
    return first_count(arena, jc_gres_from_tres(arena, jc_shown(tres)));
}

static const char *own_licenses(struct jc_arena *arena, const char *text)
{
    struct jc_license_list list = {0};
    if (!text || !strstr(text, JC_POOL_PREFIX) || jc_licenses_parse(arena, text, &list))
        return text;
    size_t kept = 0;
    JC_EACH (license, list.items, list.count)
        if (!jc_starts_with(license->name, JC_POOL_PREFIX))
            list.items[kept++] = *license;
    list.count = kept;
    return jc_licenses_spell(arena, list);
}

static void read_texts(struct jc_arena *arena, const char *const *columns,
                       struct jc_request *request)
{
    request->partition = jc_shown(columns[JC_SHOWN_PARTITION]);
    request->account = jc_shown(columns[JC_SHOWN_ACCOUNT]);
    request->qos = jc_shown(columns[JC_SHOWN_QOS]);
    request->reservation = jc_shown(columns[JC_SHOWN_RESERVATION]);
    request->licenses = own_licenses(arena, jc_shown(columns[JC_SHOWN_LICENSES]));
    request->nodelist = jc_shown(columns[JC_SHOWN_NODELIST]);
    request->exclude = jc_shown(columns[JC_SHOWN_EXCLUDE]);
    request->constraint = jc_shown(columns[JC_SHOWN_FEATURES]);
    request->gres = jc_gres_from_tres(arena, jc_shown(columns[JC_SHOWN_TRES_PER_NODE]));
    request->gres_per_job = jc_gres_from_tres(arena, jc_shown(columns[JC_SHOWN_TRES_PER_JOB]));
    request->gres_per_socket =
        jc_gres_from_tres(arena, jc_shown(columns[JC_SHOWN_TRES_PER_SOCKET]));
    request->gres_per_task = jc_gres_from_tres(arena, jc_shown(columns[JC_SHOWN_TRES_PER_TASK]));
}

/* The requested resources have the job's own least number of nodes, where NumNodes is an estimate.
 */
static void read_sizes(struct jc_arena *arena, const char *const *columns,
                       struct jc_request *request)
{
    struct jc_strings layout = jc_split(arena, columns[JC_SHOWN_LAYOUT], ":");
    int64_t nodes = jc_max(amount_in(columns[JC_SHOWN_TRES], "node="), 1);
    int64_t tasks = jc_shown_number(columns[JC_SHOWN_TASKS], 1);
    int64_t cpus = jc_shown_number(columns[JC_SHOWN_CPUS], 1);
    request->min_nodes = nodes;
    request->ntasks = tasks != nodes ? tasks : JC_UNSET;
    request->cpus_per_task = above(columns[JC_SHOWN_CPUS_PER_TASK], 1);
    request->ntasks_per_node = above(columns[JC_SHOWN_TASKS_PER_NODE], 0);
    request->ntasks_per_socket = above(columns[JC_SHOWN_TASKS_PER_SOCKET], 0);
    request->ntasks_per_core = above(columns[JC_SHOWN_TASKS_PER_CORE], 0);
    request->cpus_per_gpu = for_each_gpu(arena, columns[JC_SHOWN_CPUS_PER_TRES]);
    request->mem_per_gpu = for_each_gpu(arena, columns[JC_SHOWN_MEM_PER_TRES]);
    request->tmp = above(columns[JC_SHOWN_TMP], 0);
    request->core_spec = above(columns[JC_SHOWN_CORE_SPEC], -1);
    if (layout.count == 3) {
        request->sockets_per_node = above(layout.items[0], 0);
        request->cores_per_socket = above(layout.items[1], 0);
        request->threads_per_core = above(layout.items[2], 0);
    }
    int64_t each = jc_max(request->cpus_per_task, 1);
    int64_t on_node = jc_multiply(each, jc_max(request->ntasks_per_node, 1));
    request->mincpus = jc_max(above(columns[JC_SHOWN_MINCPUS], on_node), request->cpus_per_task);
    if (cpus < jc_multiply(tasks, each) ||
        jc_shown_number(columns[JC_SHOWN_MINCPUS], on_node) < on_node)
        request->overcommit = 1;
    if (request->cpus_per_gpu == JC_UNSET &&
        cpus >
            jc_max(jc_multiply(tasks, each), jc_multiply(nodes, jc_max(request->mincpus, on_node))))
        request->total_cpus = cpus;
}

/* Each reading so far gets a twin in which `field` has `value`. */
static void add_twins(struct jc_arena *arena, struct jc_readings *readings, enum jc_field field,
                      struct jc_field_value value)
{
    for (size_t i = 0, count = readings->count; i < count; i++) {
        struct jc_request twin = readings->items[i];
        jc_request_set(&twin, field, value);
        *JC_APPEND(arena, readings->items, readings->count) = twin;
    }
}

static void add_reading(struct jc_arena *arena, struct jc_readings *readings,
                        struct jc_request request, enum jc_field field, int64_t value)
{
    if (field != JC_NO_FIELD)
        jc_request_set(&request, field, JC_NUMBER_VALUE(value));
    *JC_APPEND(arena, readings->items, readings->count) = request;
}

/* The total that was requested tells memory for a node from memory for a CPU, unless they are as
 * many. */
static struct jc_readings read_memory(struct jc_arena *arena, const struct jc_cluster *cluster,
                                      const char *const *columns, struct jc_request request)
{
    struct jc_readings readings = {0};
    int64_t each = jc_shown_number(columns[JC_SHOWN_MEMORY], 0);
    int64_t total = amount_in(columns[JC_SHOWN_TRES], "mem=");
    bool is_for_node = total == jc_multiply(each, request.min_nodes);
    bool is_for_cpu =
        total == jc_multiply(each, jc_max(amount_in(columns[JC_SHOWN_TRES], "cpu="), 1));
    bool may_be_default = request.mem_per_gpu != JC_UNSET || !each;
    struct jc_strings names = jc_split(arena, request.partition, ",");
    JC_EACH (name, names.items, names.count) {
        const struct jc_partition *partition = jc_cluster_partition(cluster, *name);
        may_be_default |=
            partition &&
            ((each == partition->memory.default_per_cpu && (is_for_cpu || !is_for_node)) ||
             (each == partition->memory.default_per_gpu &&
              (jc_request_given(&request) & JC_GRES_FIELDS)) ||
             (each == partition->memory.default_per_node && (is_for_node || !is_for_cpu)));
    }
    if (may_be_default)
        add_reading(arena, &readings, request, JC_NO_FIELD, 0);
    if (request.mem_per_gpu == JC_UNSET && (is_for_node || !is_for_cpu || !each))
        add_reading(arena, &readings, request, JC_FIELD_MEM, each);
    if (request.mem_per_gpu == JC_UNSET && (is_for_cpu || !is_for_node) && each)
        add_reading(arena, &readings, request, JC_FIELD_MEM_PER_CPU, each);
    return readings;
}

static bool is_exclusive_partition(const struct jc_partition *partition)
{
    return partition->exclusive;
}

static bool limits_memory_per_cpu(const struct jc_partition *partition)
{
    return partition->memory.max_per_cpu;
}

static bool has_cpus_per_gpu(const struct jc_partition *partition)
{
    return partition->default_cpus_per_gpu;
}

static bool any_partition(struct jc_arena *arena, const struct jc_cluster *cluster,
                          const char *list, bool (*test)(const struct jc_partition *))
{
    struct jc_strings names = jc_split(arena, list, ",");
    JC_EACH (name, names.items, names.count)
        if (jc_cluster_partition(cluster, *name) && test(jc_cluster_partition(cluster, *name)))
            return true;
    return false;
}

/* MaxMemPerCPU raises the CPUs of a node or a task, and not always the totals, so that a job may
 * look overcommitted. So does one with --ntasks-per-node and a range of nodes. In a list of
 * partitions, all the CPUs that are shown may be those of the one that Slurm tried last. */
static void add_twins_for_cpus(struct jc_arena *arena, const struct jc_cluster *cluster,
                               const char *const *columns, struct jc_readings *readings)
{
    struct jc_request shown = readings->items[0];
    int64_t mincpus = jc_shown_number(columns[JC_SHOWN_MINCPUS], 1);
    int64_t tasks = jc_max(shown.ntasks_per_node, 1);
    bool is_list = jc_names_several_partitions(&shown);
    bool is_limited = any_partition(arena, cluster, shown.partition, limits_memory_per_cpu);
    bool may_be_raised = is_limited && (is_list || shown.overcommit == 1);
    if (is_limited && !is_list && shown.mincpus > jc_max(shown.cpus_per_task, 1))
        add_twins(arena, readings, JC_FIELD_MINCPUS, JC_NO_VALUE);
    for (size_t i = 0, count = may_be_raised ? readings->count : 0; i < count; i++) {
        struct jc_request twin = readings->items[i];
        twin.cpus_per_task = twin.total_cpus = JC_UNSET;
        twin.mincpus = is_list || mincpus <= tasks ? JC_UNSET : mincpus;
        *JC_APPEND(arena, readings->items, readings->count) = twin;
    }
    bool has_cpus_for_tasks =
        shown.ntasks_per_node > 0 && mincpus >= jc_multiply(tasks, jc_max(shown.cpus_per_task, 1));
    if (shown.overcommit == 1 && (may_be_raised || has_cpus_for_tasks))
        add_twins(arena, readings, JC_FIELD_OVERCOMMIT, JC_NO_VALUE);
    /* The raise can also hide --overcommit, of which only the CPUs that were requested then tell.
     */
    if (is_limited && shown.overcommit != 1 &&
        (shown.ntasks_per_socket > 0 || shown.ntasks_per_core > 0) &&
        amount_in(columns[JC_SHOWN_TRES], "cpu=") <= shown.min_nodes)
        add_twins(arena, readings, JC_FIELD_OVERCOMMIT, JC_NUMBER_VALUE(1));
}

/* squeue shows neither --cpus-per-task=1, which turns DefCpuPerGPU off, nor --ntasks-per-gpu. */
static void add_twins_for_gpus(struct jc_arena *arena, const struct jc_cluster *cluster,
                               struct jc_readings *readings)
{
    struct jc_request shown = readings->items[0];
    int64_t gpus = first_count(arena, shown.gres_per_job);
    if (shown.cpus_per_task == JC_UNSET && shown.cpus_per_gpu == JC_UNSET &&
        any_partition(arena, cluster, shown.partition, has_cpus_per_gpu) &&
        (jc_request_given(&shown) & JC_GRES_FIELDS))
        add_twins(arena, readings, JC_FIELD_CPUS_PER_TASK, JC_NUMBER_VALUE(1));
    if (gpus > 0 && shown.ntasks > gpus && shown.ntasks % gpus == 0)
        add_twins(arena, readings, JC_FIELD_NTASKS_PER_GPU, JC_NUMBER_VALUE(shown.ntasks / gpus));
}

struct jc_readings jc_readings_of(struct jc_arena *arena, const struct jc_cluster *cluster,
                                  const struct jc_shown_request *shown)
{
    const char *const *columns = shown->columns;
    struct jc_request request = jc_empty_request;
    read_texts(arena, columns, &request);
    read_sizes(arena, columns, &request);
    request.time = jc_shown_time(columns[JC_SHOWN_TIME]);
    request.time_min = jc_shown_time(columns[JC_SHOWN_TIME_MIN]) > 0
                           ? jc_shown_time(columns[JC_SHOWN_TIME_MIN])
                           : JC_UNSET;
    bool is_exclusive = *columns[JC_SHOWN_EXCLUSIVE]
                            ? jc_equal(columns[JC_SHOWN_EXCLUSIVE], "NODE")
                            : jc_equal(columns[JC_SHOWN_OVERSUBSCRIBE], "NO");
    bool may_be_partitions =
        is_exclusive && any_partition(arena, cluster, request.partition, is_exclusive_partition);
    request.sharing = is_exclusive && !may_be_partitions ? "exclusive" : NULL;

    struct jc_readings readings = read_memory(arena, cluster, columns, request);
    add_twins_for_cpus(arena, cluster, columns, &readings);
    add_twins_for_gpus(arena, cluster, &readings);
    if (may_be_partitions)
        add_twins(arena, &readings, JC_FIELD_SHARING, JC_TEXT_VALUE("exclusive"));
    int64_t max_nodes = jc_shown_number(columns[JC_SHOWN_MAX_NODES], 0);
    bool is_stored = (cluster->quirks & JC_QUIRK_TASKS_ARE_MAX_NODES) && request.ntasks > max_nodes;
    JC_EACH (reading, readings.items,
             is_stored && max_nodes >= request.min_nodes ? readings.count : 0)
        reading->max_nodes = max_nodes;
    if (max_nodes >= request.min_nodes && !is_stored)
        add_twins(arena, &readings, JC_FIELD_MAX_NODES, JC_NUMBER_VALUE(max_nodes));
    /* A maximum that is too low for the job's CPUs is shown as the number of nodes they need. */
    if (request.min_nodes > 1 && max_nodes > request.min_nodes)
        add_twins(arena, &readings, JC_FIELD_MAX_NODES, JC_NUMBER_VALUE(request.min_nodes));
    if (request.ntasks == JC_UNSET)
        add_twins(arena, &readings, JC_FIELD_NTASKS, JC_NUMBER_VALUE(request.min_nodes));
    const char *list = request.partition ? request.partition : "";
    const struct jc_partition *first =
        jc_cluster_partition(cluster, jc_copy_bytes(arena, list, strcspn(list, ",")));
    if (first && first->default_time == JC_UNSET && request.time == first->max_time)
        add_twins(arena, &readings, JC_FIELD_TIME, JC_NO_VALUE);
    return readings;
}
