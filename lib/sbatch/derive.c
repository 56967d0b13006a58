/* What sbatch does between reading its options and sending them: it settles those that compete,
 * and fills in tasks, nodes and CPUs from one another. The order of the steps is sbatch's. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/map.h"
#include "lib/sbatch/formats.h"
#include "lib/sbatch/nodelist.h"
#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/hostlist.h"

static void put(struct jc_settings *settings, enum jc_field field, int64_t number,
                const struct jc_use *cause)
{
    jc_settings_put(settings, field, JC_NUMBER_VALUE(number), cause);
}

static bool client_is(const struct jc_settings *settings, enum jc_client client)
{
    return settings->reading->invocation->dialect->client == client;
}

/* Leaves at most one of `fields` set. A typed option beats a variable; equals are a conflict. */
static void keep_one(struct jc_settings *settings, const enum jc_field *fields, size_t count)
{
    const struct jc_use *const *set_by = settings->part.set_by;
    const struct jc_use *kept = NULL;
    JC_EACH (field, fields, count)
        if (!kept || (!jc_use_is_typed(kept) && jc_use_is_typed(set_by[*field])))
            kept = set_by[*field];
    JC_EACH (field, fields, count) {
        if (set_by[*field] == kept)
            continue;
        if (jc_use_is_typed(kept) == jc_use_is_typed(set_by[*field]))
            jc_reading_exclude(settings->reading, kept, set_by[*field]);
        put(settings, *field, JC_UNSET, NULL);
    }
}

static void settle_rivals(struct jc_settings *settings)
{
    static const enum jc_field memory[] = {JC_FIELD_MEM, JC_FIELD_MEM_PER_CPU,
                                           JC_FIELD_MEM_PER_GPU};
    static const enum jc_field reserved[] = {JC_FIELD_CORE_SPEC, JC_FIELD_THREAD_SPEC};
    static const enum jc_option_id not_with_tasks_per_gpu[] = {
        JC_OPTION_GPUS_PER_TASK, JC_OPTION_GPUS_PER_SOCKET, JC_OPTION_NTASKS_PER_NODE,
        JC_OPTION_TASKS_PER_NODE};
    const struct jc_use *per_gpu = settings->last[JC_OPTION_NTASKS_PER_GPU];
    const struct jc_use *per_tres = settings->last[JC_OPTION_NTASKS_PER_TRES];
    if (per_gpu && per_tres && jc_use_is_typed(per_gpu) == jc_use_is_typed(per_tres) &&
        strtoll(per_gpu->value, NULL, 10) != strtoll(per_tres->value, NULL, 10))
        jc_reading_exclude(settings->reading, per_gpu, per_tres);
    keep_one(settings, memory, JC_COUNT(memory));
    /* These two share one variable in sbatch, so even a directive gives way to the environment. */
    const struct jc_use *cores = settings->part.set_by[JC_FIELD_CORE_SPEC];
    const struct jc_use *threads = settings->part.set_by[JC_FIELD_THREAD_SPEC];
    if (cores && threads && jc_use_is_typed(cores) != jc_use_is_typed(threads))
        put(settings, reserved[cores->span.origin > threads->span.origin], JC_UNSET, NULL);
    keep_one(settings, reserved, JC_COUNT(reserved));
    jc_reading_exclude(settings->reading, settings->last[JC_OPTION_BB],
                       settings->last[JC_OPTION_BBF]);
    JC_EACH (id, not_with_tasks_per_gpu, JC_COUNT(not_with_tasks_per_gpu))
        jc_reading_exclude(settings->reading, settings->part.set_by[JC_FIELD_NTASKS_PER_GPU],
                           settings->last[*id]);
}

/* sbatch reads only the last value, and none if the limits are to come from a login. */
static void check_propagate(struct jc_settings *settings)
{
    const struct jc_use *const *last = settings->last;
    const struct jc_use *use = last[JC_OPTION_PROPAGATE];
    if (use && use->value && !last[JC_OPTION_GET_USER_ENV] && !last[JC_OPTION_GET_USER_ENV_2411] &&
        !last[JC_OPTION_GET_USER_ENV_2505] &&
        !jc_is_limit_list(settings->reading->arena, use->value))
        jc_reading_bad_value(settings->reading, use,
                             "Write ALL, NONE, or limits such as MEMLOCK,STACK.");
}

static bool apply_one_hint(struct jc_settings *settings, const char *word,
                           const struct jc_use *hint)
{
    if (!jc_sbatch_is_one_of(word, "compute_bound memory_bound multithread nomultithread"))
        return false;
    put(settings, JC_FIELD_THREADS_PER_CORE,
        jc_sbatch_is_one_of(word, "multithread") ? JC_UNSET : 1, hint);
    if (jc_sbatch_is_one_of(word, "memory_bound"))
        put(settings, JC_FIELD_CORES_PER_SOCKET, 1, hint);
    if (jc_sbatch_is_one_of(word, "compute_bound")) {
        put(settings, JC_FIELD_SOCKETS_PER_NODE, JC_UNSET, NULL);
        put(settings, JC_FIELD_CORES_PER_SOCKET, JC_UNSET, NULL);
    }
    return true;
}

static void apply_hint(struct jc_settings *settings)
{
    static const enum jc_option_id rivals[] = {
        JC_OPTION_NTASKS_PER_CORE, JC_OPTION_THREADS_PER_CORE, JC_OPTION_EXTRA_NODE_INFO};
    const struct jc_use *hint = settings->last[JC_OPTION_HINT];
    if (!hint)
        return;
    JC_EACH (id, rivals, JC_COUNT(rivals))
        if (jc_use_is_typed(settings->last[*id]) || (settings->last[*id] && !jc_use_is_typed(hint)))
            return;
    /* In making way for a typed hint, sbatch clears all that -B could have set. */
    if (jc_use_is_typed(hint)) {
        put(settings, JC_FIELD_SOCKETS_PER_NODE, JC_UNSET, NULL);
        put(settings, JC_FIELD_CORES_PER_SOCKET, JC_UNSET, NULL);
    }
    settings->hint = hint;
    struct jc_strings words = jc_split(settings->reading->arena, hint->value, ",;");
    if (!words.count)
        jc_strings_add(settings->reading->arena, &words, "");
    JC_EACH (word, words.items, words.count)
        if (!apply_one_hint(settings, *word, hint))
            jc_reading_bad_value(
                settings->reading, hint,
                "Write compute_bound, memory_bound, multithread or nomultithread.");
}

/* The names in --nodelist, without repeats. None if that is for the controller to say. */
static struct jc_strings listed_nodes(struct jc_settings *settings, int64_t *with_repeats)
{
    struct jc_arena *arena = settings->reading->arena;
    struct jc_request *request = &settings->part.request;
    struct jc_strings names = {0};
    struct jc_strings distinct = {0};
    /* A list with a slash is the name of a file. */
    if (request->exclude && strchr(request->exclude, '/'))
        put(settings, JC_FIELD_EXCLUDE, JC_UNSET, NULL);
    if (request->nodelist && strchr(request->nodelist, '/'))
        put(settings, JC_FIELD_NODELIST, JC_UNSET, NULL);
    if (!request->nodelist || strchr(request->nodelist, '{'))
        return distinct;
    if (jc_hostlist_expand(arena, request->nodelist, &names)) {
        /* sbatch sends something even for a bracket that is never closed. */
        if (strchr(request->nodelist, ']'))
            jc_reading_bad_value(settings->reading, settings->part.set_by[JC_FIELD_NODELIST],
                                 "Write names and rising ranges, such as node[1-4],gpu1.");
        return distinct;
    }

    struct jc_map seen = {0};
    JC_EACH (name, names.items, names.count)
        if (!jc_map_put(arena, &seen, *name, *name))
            jc_strings_add(arena, &distinct, *name);
    request->nodelist = jc_sbatch_nodelist(arena, distinct);
    *with_repeats = (int64_t)names.count;
    return distinct;
}

static void count_listed_nodes(struct jc_settings *settings, int64_t listed)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    const struct jc_use *list = settings->last[JC_OPTION_NODELIST];
    if (list && !*list->value && request->min_nodes == JC_UNSET &&
        settings->reading->release < 2302)
        put(settings, JC_FIELD_MIN_NODES, 0, list);
    /* From 23.02 a list longer than --nodes is a set to choose from. */
    if (!listed || listed <= request->min_nodes ||
        (request->min_nodes != JC_UNSET && settings->reading->release >= 2302))
        return;
    if (request->max_nodes != JC_UNSET && listed > request->max_nodes)
        jc_reading_conflict(
            settings->reading, set_by[JC_FIELD_NODELIST], set_by[JC_FIELD_MAX_NODES],
            jc_format(settings->reading->arena,
                      "--nodelist names %" PRId64 " nodes, but --nodes allows %" PRId64 ".", listed,
                      request->max_nodes),
            "The job gets every listed node: name fewer, or remove --nodes.");
    else
        put(settings, JC_FIELD_MIN_NODES, listed, set_by[JC_FIELD_NODELIST]);
}

/* Returns the number of tasks that CPUs are counted for, which sbatch does not always send. */
static int64_t imply_tasks(struct jc_settings *settings)
{
    static const enum jc_field layout[] = {JC_FIELD_SOCKETS_PER_NODE, JC_FIELD_CORES_PER_SOCKET,
                                           JC_FIELD_THREADS_PER_CORE};
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    int64_t nodes = jc_or_default(request->min_nodes, 1);
    bool is_range = jc_or_default(request->max_nodes, nodes) != nodes;
    if (request->ntasks != JC_UNSET)
        return request->ntasks;
    /* srun takes tasks from a layout only if it is whole, but then before --ntasks-per-node. */
    bool has_layout =
        !is_range && (request->min_nodes != JC_UNSET || settings->last[JC_OPTION_EXTRA_NODE_INFO]);
    JC_EACH (field, layout, JC_COUNT(layout))
        has_layout = has_layout && (set_by[*field] || !client_is(settings, JC_SRUN));
    if (request->ntasks_per_node != JC_UNSET && !(has_layout && client_is(settings, JC_SRUN)) &&
        (!is_range || !client_is(settings, JC_SBATCH))) {
        int64_t tasks = jc_multiply(nodes, request->ntasks_per_node);
        if (settings->reading->release < 2302)
            put(settings, JC_FIELD_NTASKS, tasks, set_by[JC_FIELD_NTASKS_PER_NODE]);
        return tasks;
    }
    if (is_range)
        return 1;
    int64_t tasks = jc_max(nodes, 1);
    if (!has_layout)
        return tasks;
    JC_EACH (field, layout, JC_COUNT(layout)) {
        if (set_by[*field]) {
            tasks = jc_multiply(tasks, jc_request_get(request, *field).number);
            put(settings, JC_FIELD_NTASKS, tasks, set_by[*field]);
        }
    }
    return tasks;
}

static void shorten_list(struct jc_settings *settings, struct jc_strings *listed, int64_t most)
{
    if ((int64_t)listed->count <= most)
        return;
    listed->count = (size_t)most;
    settings->part.request.nodelist = jc_sbatch_nodelist(settings->reading->arena, *listed);
}

/* No job has more nodes than tasks. */
static void shrink_to_tasks(struct jc_settings *settings, struct jc_strings listed)
{
    struct jc_request *request = &settings->part.request;
    if (request->ntasks == JC_UNSET)
        return;
    if (request->ntasks < request->max_nodes)
        request->max_nodes = request->ntasks;
    if (request->ntasks >= request->min_nodes)
        return;
    request->min_nodes = request->ntasks;
    put(settings, JC_FIELD_MAX_NODES, request->ntasks, settings->part.set_by[JC_FIELD_MIN_NODES]);
    if (settings->reading->release < 2302) {
        jc_sbatch_sort_nodes(settings->reading->arena, listed);
        shorten_list(settings, &listed, request->ntasks);
    }
}

static void count_cpus(struct jc_settings *settings, int64_t tasks)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    const struct jc_use *per_task = set_by[JC_FIELD_CPUS_PER_TASK];
    int64_t cpus = jc_multiply(tasks, jc_or_default(request->cpus_per_task, 1));
    if (request->overcommit != JC_UNSET)
        cpus = jc_max(request->min_nodes, 1);
    else if (!per_task && request->min_nodes == 0)
        cpus = JC_UNSET;
    put(settings, JC_FIELD_TOTAL_CPUS, cpus,
        set_by[JC_FIELD_NTASKS] ? set_by[JC_FIELD_NTASKS] : per_task);
    if (request->mincpus < request->cpus_per_task)
        put(settings, JC_FIELD_MINCPUS, request->cpus_per_task, per_task);
}

/* Every node but the last is given a whole block of tasks. */
static void check_planes(struct jc_settings *settings)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *use = settings->part.set_by[JC_FIELD_DISTRIBUTION];
    const char *equals = jc_equal(request->distribution, "plane") ? strchr(use->value, '=') : NULL;
    int64_t size = 0;
    if (!equals || !jc_sbatch_count(equals + 1, 1, &size) || size < 1 || request->min_nodes < 2 ||
        client_is(settings, JC_SRUN) || settings->reading->release >= 2302)
        return;
    int64_t tasks = request->ntasks;
    if (tasks == JC_UNSET && request->ntasks_per_node != JC_UNSET &&
        (client_is(settings, JC_SALLOC) || request->max_nodes <= request->min_nodes))
        tasks = jc_multiply(request->min_nodes, request->ntasks_per_node);
    if (jc_multiply(request->min_nodes - 1, size) >= jc_or_default(tasks, 1))
        jc_reading_conflict(settings->reading, use, settings->part.set_by[JC_FIELD_MIN_NODES],
                            "There are too few tasks to give each node a plane.",
                            "Raise --ntasks, or ask for a smaller plane or fewer nodes.");
}

static void derive_sizes(struct jc_settings *settings)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    int64_t mentions = 0;
    struct jc_strings listed = listed_nodes(settings, &mentions);
    bool is_old_srun = client_is(settings, JC_SRUN) && settings->reading->release < 2302;
    bool has_tasks = request->ntasks != JC_UNSET;
    if (is_old_srun && request->max_nodes != JC_UNSET &&
        !jc_equal(request->distribution, "arbitrary"))
        shorten_list(settings, &listed, request->max_nodes);
    count_listed_nodes(settings, (int64_t)listed.count);
    check_planes(settings);
    int64_t tasks = imply_tasks(settings);
    shrink_to_tasks(settings, listed);
    if (is_old_srun && has_tasks && request->min_nodes > 0 &&
        request->ntasks_per_node != request->ntasks / request->min_nodes)
        put(settings, JC_FIELD_NTASKS_PER_NODE, JC_UNSET, NULL);
    /* An arbitrary distribution names a node once for each task; 22.05 overlooks repeats. */
    if (jc_equal(request->distribution, "arbitrary") && request->ntasks == JC_UNSET && mentions) {
        tasks = settings->reading->release < 2302 ? (int64_t)listed.count : mentions;
        put(settings, JC_FIELD_NTASKS, tasks, set_by[JC_FIELD_NODELIST]);
    }
    if (jc_equal(request->distribution, "arbitrary") && !request->nodelist &&
        !settings->last[JC_OPTION_NODEFILE] && !settings->last[JC_OPTION_NODELIST] &&
        !jc_reading_variable(settings->reading, "SLURM_HOSTFILE"))
        jc_reading_missing(settings->reading, set_by[JC_FIELD_DISTRIBUTION],
                           "--distribution=arbitrary needs a list of nodes.",
                           "Add --nodelist, with a node for each task.");
    count_cpus(settings, tasks);
    if (settings->reading->release >= 2311 && request->min_nodes == JC_UNSET &&
        request->ntasks != JC_UNSET && request->ntasks_per_node > 0)
        put(settings, JC_FIELD_MIN_NODES, jc_divide_up(request->ntasks, request->ntasks_per_node),
            set_by[JC_FIELD_NTASKS_PER_NODE]);
}

/* These have 16 bits in the message, and sbatch cuts a larger number down without a word. */
static void narrow_to_message(struct jc_settings *settings)
{
    static const enum jc_field fields[] = {
        JC_FIELD_NTASKS_PER_NODE,  JC_FIELD_NTASKS_PER_SOCKET, JC_FIELD_NTASKS_PER_CORE,
        JC_FIELD_NTASKS_PER_GPU,   JC_FIELD_CPUS_PER_TASK,     JC_FIELD_MINCPUS,
        JC_FIELD_SOCKETS_PER_NODE, JC_FIELD_CORES_PER_SOCKET,  JC_FIELD_THREADS_PER_CORE};
    struct jc_request *request = &settings->part.request;
    if (request->thread_spec > INT16_MAX)
        request->thread_spec %= INT16_MAX + 1;
    if (request->total_cpus == 0)
        put(settings, JC_FIELD_TOTAL_CPUS, JC_UNSET, NULL);
    if (request->ntasks == 0) {
        if (request->min_nodes == JC_UNSET)
            put(settings, JC_FIELD_MIN_NODES, 0, settings->part.set_by[JC_FIELD_NTASKS]);
        put(settings, JC_FIELD_NTASKS, JC_UNSET, NULL);
    }
    JC_EACH (field, fields, JC_COUNT(fields)) {
        int64_t number = jc_request_get(&settings->part.request, *field).number;
        uint16_t sent = (uint16_t)number;
        if (number == 0 || number >= UINT16_MAX - 1)
            put(settings, *field, sent && sent < UINT16_MAX - 1 ? sent : JC_UNSET,
                settings->part.set_by[*field]);
    }
}

static const char *default_name(const struct jc_settings *settings)
{
    const struct jc_reading *reading = settings->reading;
    const struct jc_file *script = reading->invocation->script;
    const char *path = script ? script->path : reading->submission->command;
    if (client_is(settings, JC_SALLOC))
        return settings->last[JC_OPTION_NO_SHELL] ? "no-shell" : "interactive";
    if (reading->submission->wrap)
        return "wrap";
    if (!path || jc_equal(path, "-"))
        return client_is(settings, JC_SRUN) ? NULL : "sbatch";
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void jc_derive(struct jc_settings *settings)
{
    struct jc_reading *reading = settings->reading;
    struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    settle_rivals(settings);
    check_propagate(settings);
    apply_hint(settings);
    jc_gather_gres(settings);
    derive_sizes(settings);
    narrow_to_message(settings);
    jc_derive_from_gres(settings);

    if (request->deadline != JC_UNSET && request->deadline < request->begin)
        jc_reading_conflict(reading, set_by[JC_FIELD_BEGIN], set_by[JC_FIELD_DEADLINE],
                            "--deadline is earlier than --begin.",
                            "Begin sooner, or give a later deadline.");
    if (!settings->last[JC_OPTION_JOB_NAME])
        request->name = default_name(settings);
    if (!client_is(settings, JC_SBATCH))
        request->interactive = 1;
    if (!request->work_dir)
        request->work_dir = reading->invocation->directory;
    if (settings->site_options.count)
        jc_settings_put(settings, JC_FIELD_SITE_OPTIONS,
                        JC_TEXT_VALUE(jc_join(reading->arena, settings->site_options, "\n")),
                        settings->last[JC_OPTION_SITE]);
}
