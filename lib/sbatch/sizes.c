/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Fills in tasks, nodes and CPUs from one another, in sbatch's order (each client's _opt_verify,
 * and then slurm_opt_create_job_desc, 22.05 to 26.05). */
#include <inttypes.h>
#include <string.h>

#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/hostlist.h"

struct sizing {
    struct jc_settings *settings;
    struct jc_request *request;
    const struct jc_use *const *set_by;
    bool is_srun;
    bool is_arbitrary;
    struct jc_strings listed; /* --nodelist without repeats; empty if it was not expanded */
    int64_t mentions;         /* the names in it, with repeats */
    bool has_nodes;           /* --nodes was given */
};

static bool since(const struct sizing *sizing, int release)
{
    return jc_settings_since(sizing->settings, release);
}

static void put(struct sizing *sizing, enum jc_field field, int64_t number, enum jc_field cause)
{
    jc_settings_put_number(sizing->settings, field, number, sizing->set_by[cause]);
}

static void conflict(struct sizing *sizing, const struct jc_use *use, enum jc_field field,
                     const char *message, const char *hint)
{
    jc_reading_conflict(sizing->settings->reading, use, sizing->set_by[field], message, hint);
}

static bool is_range(const struct jc_request *request)
{
    return request->max_nodes != JC_UNSET && request->max_nodes != request->min_nodes;
}

static void read_list(struct sizing *sizing)
{
    struct jc_arena *arena = sizing->settings->reading->arena;
    struct jc_request *request = sizing->request;
    struct jc_strings names = {0};
    /* A list with a slash is the name of a file. */
    if (request->exclude && strchr(request->exclude, '/'))
        jc_settings_clear(sizing->settings, JC_FIELD_EXCLUDE);
    if (request->nodelist && strchr(request->nodelist, '/'))
        jc_settings_clear(sizing->settings, JC_FIELD_NODELIST);
    if (!request->nodelist || strchr(request->nodelist, '{'))
        return;
    if (jc_hostlist_expand(arena, request->nodelist, &names)) {
        /* sbatch does not refuse a bracket that is never closed. */
        if (strchr(request->nodelist, ']'))
            jc_reading_bad_value(sizing->settings->reading, sizing->set_by[JC_FIELD_NODELIST],
                                 "Write names and rising ranges, such as node[1-4],gpu1.");
        return;
    }
    sizing->listed = jc_hostlist_distinct(arena, names);
    sizing->mentions = (int64_t)names.count;
    request->nodelist = jc_hostlist_fold(
        arena, sizing->is_arbitrary && since(sizing, 2311) ? names : sizing->listed);
}

static void shorten_list(struct sizing *sizing, struct jc_strings names, int64_t most)
{
    struct jc_arena *arena = sizing->settings->reading->arena;
    if ((int64_t)names.count <= most)
        return;
    names.count = (size_t)most;
    sizing->listed = jc_hostlist_distinct(arena, names);
    sizing->request->nodelist = jc_hostlist_fold(arena, sizing->listed);
}

/* The srun of 22.05 drops the last names that were typed, if there are more than --nodes allows. */
static void fit_list_to_nodes(struct sizing *sizing)
{
    const struct jc_use *use = sizing->set_by[JC_FIELD_NODELIST];
    struct jc_strings names = {0};
    if (!sizing->mentions || sizing->request->max_nodes == JC_UNSET || sizing->is_arbitrary)
        return;
    jc_hostlist_expand(sizing->settings->reading->arena, use->value, &names);
    shorten_list(sizing, names, sizing->request->max_nodes);
}

/* An arbitrary distribution needs a list of nodes. From 23.11 it also excludes a typed --nodes
 * (_validate_arbitrary). */
static void check_arbitrary(struct sizing *sizing)
{
    struct jc_settings *settings = sizing->settings;
    const struct jc_use *use = sizing->set_by[JC_FIELD_DISTRIBUTION];
    if (!settings->last[JC_OPTION_NODEFILE] && !settings->last[JC_OPTION_NODELIST] &&
        !jc_reading_variable(settings->reading, "SLURM_HOSTFILE"))
        jc_reading_missing(settings->reading, use,
                           "--distribution=arbitrary needs a list of nodes.",
                           "Add --nodelist, with a node for each task.");
    if (since(sizing, 2311) && jc_use_is_typed(sizing->set_by[JC_FIELD_MIN_NODES]))
        conflict(sizing, use, JC_FIELD_MIN_NODES,
                 "--distribution=arbitrary takes the number of nodes from its list.",
                 "Remove --nodes.");
}

/* An arbitrary distribution names a node once for each task. Before 23.11, sbatch and salloc drop
 * the repeats when they count the list's nodes, and then find one task for each distinct node. */
static void count_arbitrary_tasks(struct sizing *sizing)
{
    bool has_repeats =
        sizing->is_srun || since(sizing, 2311) || (since(sizing, 2302) && sizing->has_nodes);
    if (sizing->request->ntasks == JC_UNSET && sizing->mentions)
        put(sizing, JC_FIELD_NTASKS, has_repeats ? sizing->mentions : (int64_t)sizing->listed.count,
            JC_FIELD_NODELIST);
}

/* srun takes the tasks and nodes from an arbitrary list before its other steps. The list overrides
 * counts from variables, but not typed ones. */
static void size_arbitrary_step(struct sizing *sizing)
{
    if (!sizing->mentions)
        return;
    if (!jc_use_is_typed(sizing->set_by[JC_FIELD_NTASKS]))
        jc_settings_clear(sizing->settings, JC_FIELD_NTASKS);
    count_arbitrary_tasks(sizing);
    if (jc_use_is_typed(sizing->set_by[JC_FIELD_MIN_NODES]))
        return;
    put(sizing, JC_FIELD_MIN_NODES, (int64_t)sizing->listed.count, JC_FIELD_NODELIST);
    put(sizing, JC_FIELD_MAX_NODES, (int64_t)sizing->listed.count, JC_FIELD_NODELIST);
    sizing->has_nodes = true;
}

static void count_listed_nodes(struct sizing *sizing)
{
    const struct jc_request *request = sizing->request;
    const struct jc_use *list = sizing->settings->last[JC_OPTION_NODELIST];
    int64_t listed = (int64_t)sizing->listed.count;
    if (list && !*list->value && !sizing->has_nodes)
        jc_settings_put_number(sizing->settings, JC_FIELD_MIN_NODES, 0, list);
    /* From 23.02 a list longer than --nodes is a set to choose from. */
    if (!listed || listed <= request->min_nodes || (sizing->has_nodes && since(sizing, 2302)))
        return;
    if (request->max_nodes != JC_UNSET && listed > request->max_nodes)
        conflict(sizing, list, JC_FIELD_MAX_NODES,
                 jc_format(sizing->settings->reading->arena,
                           "--nodelist names %" PRId64 " nodes, but --nodes allows %" PRId64 ".",
                           listed, request->max_nodes),
                 "The job gets every listed node: name fewer, or remove --nodes.");
    else
        put(sizing, JC_FIELD_MIN_NODES, listed, JC_FIELD_NODELIST);
}

static int64_t tasks_on_nodes(const struct jc_request *request)
{
    return jc_multiply(jc_or_default(request->min_nodes, 1), request->ntasks_per_node);
}

static void imply_tasks_on_nodes(struct sizing *sizing)
{
    if (sizing->request->ntasks == JC_UNSET && sizing->request->ntasks_per_node != JC_UNSET)
        put(sizing, JC_FIELD_NTASKS, tasks_on_nodes(sizing->request), JC_FIELD_NTASKS_PER_NODE);
}

/* Every node but the last is given a whole block of tasks. */
static void check_planes(struct sizing *sizing)
{
    const struct jc_request *request = sizing->request;
    const struct jc_use *use = sizing->set_by[JC_FIELD_DISTRIBUTION];
    const char *equals = jc_equal(request->distribution, "plane") ? strchr(use->value, '=') : NULL;
    int64_t size = 0;
    if (equals && jc_sbatch_count(equals + 1, 1, &size) && size > 0 && request->min_nodes > 1 &&
        jc_multiply(request->min_nodes - 1, size) >= jc_or_default(request->ntasks, 1))
        conflict(sizing, use, JC_FIELD_MIN_NODES,
                 "There are too few tasks to give each node a plane.",
                 "Raise --ntasks, or ask for a smaller plane or fewer nodes.");
}

/* A task for each socket, core or thread that is given. srun needs all three. */
static void imply_tasks_from_layout(struct sizing *sizing)
{
    static const enum jc_field layout[] = {JC_FIELD_SOCKETS_PER_NODE, JC_FIELD_CORES_PER_SOCKET,
                                           JC_FIELD_THREADS_PER_CORE};
    const struct jc_request *request = sizing->request;
    if ((request->min_nodes == JC_UNSET && !sizing->settings->last[JC_OPTION_EXTRA_NODE_INFO]) ||
        is_range(request) || (since(sizing, 2302) && request->ntasks_per_node != JC_UNSET))
        return;
    JC_EACH (field, layout, JC_COUNT(layout))
        if (sizing->is_srun && !sizing->set_by[*field])
            return;
    int64_t tasks = jc_or_default(request->min_nodes, 1);
    if (jc_settings_are_for(sizing->settings, JC_SBATCH))
        tasks = jc_max(tasks, 1);
    JC_EACH (field, layout, JC_COUNT(layout)) {
        if (sizing->set_by[*field]) {
            tasks = jc_multiply(tasks, jc_request_get(request, *field).number);
            put(sizing, JC_FIELD_NTASKS, tasks, *field);
        }
    }
}

/* No job has more nodes than tasks. */
static void shrink_to_tasks(struct sizing *sizing)
{
    struct jc_request *request = sizing->request;
    if (request->ntasks < request->max_nodes)
        request->max_nodes = request->ntasks;
    if (request->ntasks >= request->min_nodes)
        return;
    request->min_nodes = request->ntasks;
    put(sizing, JC_FIELD_MAX_NODES, request->ntasks, JC_FIELD_MIN_NODES);
    if (!since(sizing, 2302) || (sizing->is_srun && !sizing->has_nodes))
        shorten_list(sizing, sizing->listed, request->ntasks);
}

/* If --ntasks and --ntasks-per-node disagree, srun may drop one of them. */
static void settle_step_tasks(struct sizing *sizing, bool nodes_are_inherited)
{
    const struct jc_request *request = sizing->request;
    const struct jc_use *tasks = sizing->settings->last[JC_OPTION_NTASKS];
    if (request->ntasks_per_node == JC_UNSET || request->min_nodes == JC_UNSET)
        return;
    if (since(sizing, 2302) && tasks && !jc_use_is_typed(tasks) && !nodes_are_inherited)
        jc_settings_clear(sizing->settings, JC_FIELD_NTASKS);
    else if (!since(sizing, 2405) && request->min_nodes > 0 &&
             request->ntasks_per_node != request->ntasks / request->min_nodes)
        jc_settings_clear(sizing->settings, JC_FIELD_NTASKS_PER_NODE);
}

static void size_step(struct sizing *sizing)
{
    const struct jc_request *request = sizing->request;
    const struct jc_use *nodes = sizing->settings->last[JC_OPTION_NODES];
    if (sizing->is_arbitrary)
        size_arbitrary_step(sizing);
    if (!since(sizing, 2302))
        fit_list_to_nodes(sizing);
    count_listed_nodes(sizing);
    if (request->ntasks == JC_UNSET) {
        imply_tasks_from_layout(sizing);
    } else {
        bool inherits = nodes && !jc_use_is_typed(nodes) && request->ntasks >= request->min_nodes;
        shrink_to_tasks(sizing);
        settle_step_tasks(sizing, inherits);
    }
    imply_tasks_on_nodes(sizing);
}

static void size_job(struct sizing *sizing)
{
    count_listed_nodes(sizing);
    if (!since(sizing, 2302) &&
        (jc_settings_are_for(sizing->settings, JC_SALLOC) || !is_range(sizing->request)))
        imply_tasks_on_nodes(sizing);
    check_planes(sizing);
    if (sizing->request->ntasks == JC_UNSET)
        imply_tasks_from_layout(sizing);
    else
        shrink_to_tasks(sizing);
    if (sizing->is_arbitrary)
        count_arbitrary_tasks(sizing);
}

/* A job with more nodes than --segment must have a multiple of it (_validate_segment_size,
 * 26.05). */
static void check_segments(struct sizing *sizing)
{
    const struct jc_use *use = sizing->settings->last[JC_OPTION_SEGMENT];
    const struct jc_use *nodes = sizing->set_by[JC_FIELD_MIN_NODES];
    int64_t size = 0;
    if (!use || !nodes || !jc_sbatch_count(use->value, 1, &size) || size < 1)
        return;
    int64_t count = sizing->request->min_nodes;
    if (strpbrk(nodes->value, ",:"))
        count = jc_max(count, sizing->request->max_nodes);
    if (count > size && count % size)
        conflict(sizing, use, JC_FIELD_MIN_NODES, "--nodes is not a multiple of --segment.",
                 "Make the numbers divide.");
}

/* The number of tasks from which sbatch works out the job's CPUs. It does not always send this
 * number. */
static int64_t expected_tasks(const struct jc_request *request)
{
    if (request->ntasks != JC_UNSET || is_range(request))
        return jc_or_default(request->ntasks, 1);
    return request->ntasks_per_node == JC_UNSET ? jc_max(request->min_nodes, 1)
                                                : tasks_on_nodes(request);
}

static void count_cpus(struct sizing *sizing)
{
    const struct jc_request *request = sizing->request;
    int64_t cpus = jc_multiply(expected_tasks(request), jc_or_default(request->cpus_per_task, 1));
    if (request->overcommit != JC_UNSET)
        cpus = jc_max(request->min_nodes, 1);
    else if (!cpus || (request->cpus_per_task == JC_UNSET && request->min_nodes == 0))
        cpus = JC_UNSET;
    put(sizing, JC_FIELD_TOTAL_CPUS, cpus,
        sizing->set_by[JC_FIELD_NTASKS] ? JC_FIELD_NTASKS : JC_FIELD_CPUS_PER_TASK);
    if (request->mincpus < request->cpus_per_task)
        put(sizing, JC_FIELD_MINCPUS, request->cpus_per_task, JC_FIELD_CPUS_PER_TASK);
}

static void imply_nodes(struct sizing *sizing)
{
    const struct jc_request *request = sizing->request;
    if (request->min_nodes == JC_UNSET && request->ntasks == 0)
        put(sizing, JC_FIELD_MIN_NODES, 0, JC_FIELD_NTASKS);
    else if (since(sizing, 2311) && request->min_nodes == JC_UNSET && request->ntasks != JC_UNSET &&
             request->ntasks_per_node > 0)
        put(sizing, JC_FIELD_MIN_NODES, jc_divide_up(request->ntasks, request->ntasks_per_node),
            JC_FIELD_NTASKS_PER_NODE);
}

/* These fields have 16 bits in the message to the controller, and sbatch silently cuts a larger
 * number down. A result of 0 becomes unset, except for sockets, where the checks in gres.c must
 * still see it. */
static void narrow_to_message(struct sizing *sizing)
{
    static const enum jc_field fields[] = {
        JC_FIELD_NTASKS_PER_NODE,  JC_FIELD_NTASKS_PER_SOCKET, JC_FIELD_NTASKS_PER_CORE,
        JC_FIELD_NTASKS_PER_GPU,   JC_FIELD_CPUS_PER_TASK,     JC_FIELD_MINCPUS,
        JC_FIELD_SOCKETS_PER_NODE, JC_FIELD_CORES_PER_SOCKET,  JC_FIELD_THREADS_PER_CORE};
    struct jc_request *request = sizing->request;
    if (request->thread_spec > INT16_MAX)
        request->thread_spec %= INT16_MAX + 1;
    JC_EACH (field, fields, JC_COUNT(fields)) {
        int64_t number = jc_request_get(request, *field).number;
        uint16_t sent = (uint16_t)number;
        bool counts = sent ? sent < UINT16_MAX - 1 : *field == JC_FIELD_SOCKETS_PER_NODE;
        if (number == 0 || number >= UINT16_MAX - 1)
            put(sizing, *field, counts ? sent : JC_UNSET, *field);
    }
}

void jc_derive_sizes(struct jc_settings *settings)
{
    struct jc_request *request = &settings->part.request;
    if (request->min_nodes == -1) {
        jc_reading_bad_value(settings->reading, settings->part.set_by[JC_FIELD_MIN_NODES],
                             "Steps stop short of the end: give a longer range.");
        jc_settings_clear(settings, JC_FIELD_MIN_NODES);
        jc_settings_clear(settings, JC_FIELD_MAX_NODES);
    }
    struct sizing sizing = {
        .settings = settings,
        .request = request,
        .set_by = settings->part.set_by,
        .is_srun = jc_settings_are_for(settings, JC_SRUN),
        .is_arbitrary = jc_equal(request->distribution, "arbitrary"),
        .has_nodes = request->min_nodes != JC_UNSET,
    };
    read_list(&sizing);
    if (sizing.is_arbitrary)
        check_arbitrary(&sizing);
    if (since(&sizing, 2605))
        check_segments(&sizing);
    if (sizing.is_srun)
        size_step(&sizing);
    else
        size_job(&sizing);
    count_cpus(&sizing);
    imply_nodes(&sizing);
    narrow_to_message(&sizing);
}
