/* What sbatch does between reading its options and sending them: it settles those that compete,
 * and fills in tasks, nodes and CPUs from one another. The order of the steps is sbatch's. */
#include <inttypes.h>
#include <string.h>

#include "lib/base/map.h"
#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/hostlist.h"

static void put(struct jc_settings *settings, enum jc_field field, int64_t number,
                const struct jc_use *cause)
{
    jc_settings_put(settings, field, JC_NUMBER_VALUE(number), cause);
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
    keep_one(settings, memory, JC_COUNT(memory));
    keep_one(settings, reserved, JC_COUNT(reserved));
    jc_reading_exclude(settings->reading, settings->last[JC_OPTION_BB],
                       settings->last[JC_OPTION_BBF]);
    JC_EACH (id, not_with_tasks_per_gpu, JC_COUNT(not_with_tasks_per_gpu))
        jc_reading_exclude(settings->reading, settings->part.set_by[JC_FIELD_NTASKS_PER_GPU],
                           settings->last[*id]);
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
    struct jc_strings words = jc_split(settings->reading->arena, hint->value, ",;");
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
    if (!request->nodelist || strchr(request->nodelist, '{') ||
        jc_hostlist_expand(arena, request->nodelist, &names))
        return distinct;

    struct jc_map seen = {0};
    JC_EACH (name, names.items, names.count)
        if (!jc_map_put(arena, &seen, *name, *name))
            jc_strings_add(arena, &distinct, *name);
    request->nodelist = jc_hostlist_compress(arena, distinct);
    *with_repeats = (int64_t)names.count;
    return distinct;
}

static void count_listed_nodes(struct jc_settings *settings, int64_t listed)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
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
    if (request->ntasks != JC_UNSET || jc_or_default(request->max_nodes, nodes) != nodes)
        return jc_or_default(request->ntasks, 1);

    if (request->ntasks_per_node != JC_UNSET) {
        int64_t tasks = jc_multiply(nodes, request->ntasks_per_node);
        if (settings->reading->release < 2302)
            put(settings, JC_FIELD_NTASKS, tasks, set_by[JC_FIELD_NTASKS_PER_NODE]);
        return tasks;
    }
    int64_t tasks = jc_max(nodes, 1);
    if (request->min_nodes == JC_UNSET && !settings->last[JC_OPTION_EXTRA_NODE_INFO])
        return tasks;
    JC_EACH (field, layout, JC_COUNT(layout)) {
        if (set_by[*field]) {
            tasks = jc_multiply(tasks, jc_request_get(request, *field).number);
            put(settings, JC_FIELD_NTASKS, tasks, set_by[*field]);
        }
    }
    return tasks;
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
    if (settings->reading->release < 2302 && (int64_t)listed.count > request->ntasks) {
        struct jc_arena *arena = settings->reading->arena;
        jc_hostlist_expand(arena, request->nodelist, &listed);
        listed.count = (size_t)request->ntasks;
        request->nodelist = jc_hostlist_compress(arena, listed);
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

static void derive_sizes(struct jc_settings *settings)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    int64_t mentions = 0;
    struct jc_strings listed = listed_nodes(settings, &mentions);
    count_listed_nodes(settings, (int64_t)listed.count);
    int64_t tasks = imply_tasks(settings);
    shrink_to_tasks(settings, listed);
    /* An arbitrary distribution names a node once for each task; 22.05 overlooks repeats. */
    if (jc_equal(request->distribution, "arbitrary") && request->ntasks == JC_UNSET && mentions) {
        tasks = settings->reading->release < 2302 ? (int64_t)listed.count : mentions;
        put(settings, JC_FIELD_NTASKS, tasks, set_by[JC_FIELD_NODELIST]);
    }
    count_cpus(settings, tasks);
    if (settings->reading->release >= 2311 && request->min_nodes == JC_UNSET &&
        request->ntasks != JC_UNSET && request->ntasks_per_node > 0)
        put(settings, JC_FIELD_MIN_NODES, jc_divide_up(request->ntasks, request->ntasks_per_node),
            set_by[JC_FIELD_NTASKS_PER_NODE]);
}

static const char *default_name(const struct jc_reading *reading)
{
    const struct jc_file *script = reading->invocation->script;
    if (reading->submission->wrap)
        return "wrap";
    if (!script || jc_equal(script->path, "-"))
        return "sbatch";
    const char *slash = strrchr(script->path, '/');
    return slash ? slash + 1 : script->path;
}

void jc_derive(struct jc_settings *settings)
{
    struct jc_reading *reading = settings->reading;
    struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    settle_rivals(settings);
    apply_hint(settings);
    jc_gather_gres(settings);
    derive_sizes(settings);
    jc_derive_from_gres(settings);

    if (request->deadline != JC_UNSET && request->deadline < request->begin)
        jc_reading_conflict(reading, set_by[JC_FIELD_BEGIN], set_by[JC_FIELD_DEADLINE],
                            "--deadline is earlier than --begin.",
                            "Begin sooner, or give a later deadline.");
    if (!request->name)
        request->name = default_name(reading);
    if (!request->work_dir)
        request->work_dir = reading->invocation->directory;
    if (settings->site_options.count)
        jc_settings_put(settings, JC_FIELD_SITE_OPTIONS,
                        JC_TEXT_VALUE(jc_join(reading->arena, settings->site_options, "\n")),
                        settings->last[JC_OPTION_SITE]);
}
