/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Checks a job's generic resources, and works out the tasks, nodes and CPUs that they imply, as
 * sbatch does before it sends the job (gres_job_state_validate and _test_gres_cnt, 22.05 to
 * 26.05). */
#include <inttypes.h>
#include <string.h>

#include "lib/base/map.h"
#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/gres.h"

/* GPUs can be counted per job, node, socket and task. If two such counts are given, the one for the
 * larger unit must be a multiple of the other. Their quotient is another field of the request. */
static const struct ratio {
    enum jc_field wide;
    enum jc_field narrow;
    enum jc_field quotient;
} ratios[] = {
    {JC_FIELD_GRES_PER_JOB, JC_FIELD_GRES, JC_FIELD_MIN_NODES},
    {JC_FIELD_GRES, JC_FIELD_GRES_PER_SOCKET, JC_FIELD_SOCKETS_PER_NODE},
    {JC_FIELD_GRES_PER_JOB, JC_FIELD_GRES_PER_TASK, JC_FIELD_NTASKS},
    {JC_FIELD_GRES, JC_FIELD_GRES_PER_TASK, JC_FIELD_NTASKS_PER_NODE},
    {JC_FIELD_GRES_PER_SOCKET, JC_FIELD_GRES_PER_TASK, JC_FIELD_NTASKS_PER_SOCKET},
};

/* From 23.11 sbatch takes all the text between a name and a count as the type, colons included, and
 * only the controller refuses it (slurm_get_next_tres). This replaces such a type with "?", so that
 * the entry parses, and drops an empty type. */
static const char *with_plain_type(struct jc_arena *arena, const char *entry)
{
    const char *first = strchr(entry, ':');
    const char *last = strrchr(entry, ':');
    if (first == last || (last > first + 1 && strchr(first + 1, ':') == last))
        return entry;
    return jc_format(arena, "%.*s%s%s", (int)(first - entry), entry, last > first + 1 ? ":?" : "",
                     last);
}

static struct jc_strings entries_of(struct jc_settings *settings, enum jc_field field)
{
    struct jc_arena *arena = settings->reading->arena;
    struct jc_strings entries =
        jc_split(arena, jc_request_get(&settings->part.request, field).text, ",");
    if (jc_settings_since(settings, 2311))
        JC_EACH (entry, entries.items, entries.count)
            *entry = with_plain_type(arena, *entry);
    return entries;
}

static bool parse_field(struct jc_settings *settings, enum jc_field field,
                        struct jc_gres_list *list)
{
    struct jc_arena *arena = settings->reading->arena;
    *list = (struct jc_gres_list){0};
    return !settings->part.set_by[field] ||
           !jc_gres_parse(arena, jc_join(arena, entries_of(settings, field), ","), list);
}

/* Empty if the field is malformed. */
static struct jc_gres_list list_of(struct jc_settings *settings, enum jc_field field)
{
    struct jc_gres_list list;
    parse_field(settings, field, &list);
    return list;
}

static void check_syntax(struct jc_settings *settings, enum jc_field field)
{
    const struct jc_use *use = settings->part.set_by[field];
    struct jc_gres_list list;
    if (parse_field(settings, field, &list))
        return;
    const char *hint = "Write [TYPE:]COUNT.";
    if (use->option->id == JC_OPTION_GRES)
        hint = "Write NAME[:TYPE][:COUNT], such as gpu:2.";
    if (use->option->id == JC_OPTION_TRES_PER_TASK)
        hint = jc_task_list_hint(settings);
    jc_reading_bad_value(settings->reading, use, hint);
    jc_settings_clear(settings, field);
}

/* sbatch refuses a name that is not among the site's GresTypes. Those are not known here, so this
 * refuses only the values of --gres-flags, which are surely not among them. */
static void check_names(struct jc_settings *settings)
{
    struct jc_gres_list list = list_of(settings, JC_FIELD_GRES);
    JC_EACH (gres, list.items, list.count)
        if (jc_sbatch_is_one_of(gres->name, "enforce-binding disable-binding one-task-per-sharing "
                                            "multiple-tasks-per-sharing allow-task-sharing"))
            jc_reading_bad_value(settings->reading, settings->part.set_by[JC_FIELD_GRES],
                                 jc_format(settings->reading->arena,
                                           "That is not a resource: write --gres-flags=%s.",
                                           gres->name));
}

static void settle_quotient(struct jc_settings *settings, const struct ratio *ratio, int64_t wide,
                            int64_t narrow)
{
    struct jc_arena *arena = settings->reading->arena;
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *a = settings->part.set_by[ratio->wide];
    const struct jc_use *b = settings->part.set_by[ratio->narrow];
    const char *option = jc_field_table[ratio->quotient].option;
    int64_t quotient = wide / narrow;
    bool is_nodes = ratio->quotient == JC_FIELD_MIN_NODES;
    int64_t least = jc_request_get(request, ratio->quotient).number;
    int64_t most = jc_or_default(is_nodes ? request->max_nodes : least, JC_UNLIMITED);
    if (wide % narrow) {
        jc_reading_conflict(settings->reading, a, b,
                            jc_format(arena,
                                      "The %" PRId64 " of --%s is not a multiple of the %" PRId64
                                      " of --%s.",
                                      wide, a->option->name, narrow, b->option->name),
                            "Keep one of them, or make the numbers divide.");
    } else if (quotient < least || quotient > most) {
        jc_reading_conflict(settings->reading, a, b,
                            jc_format(arena, "--%s and --%s imply %s=%" PRId64 ", not %s.",
                                      a->option->name, b->option->name, option, quotient,
                                      jc_request_option(arena, request, ratio->quotient)),
                            "Remove one of the three, or make them agree.");
    } else if (is_nodes || least == JC_UNSET) {
        jc_settings_put(settings, ratio->quotient, JC_NUMBER_VALUE(quotient), a);
        if (is_nodes)
            jc_settings_put(settings, JC_FIELD_MAX_NODES, JC_NUMBER_VALUE(quotient), a);
    }
}

/* Slurm compares the counts that have the same name and type. If both options list several
 * resources, the check is left to Slurm. */
static void apply_ratio(struct jc_settings *settings, const struct ratio *ratio)
{
    if (!settings->part.set_by[ratio->wide] || !settings->part.set_by[ratio->narrow])
        return;
    struct jc_gres_list wide = list_of(settings, ratio->wide);
    struct jc_gres_list narrow = list_of(settings, ratio->narrow);
    if (wide.count > 1 && narrow.count > 1)
        return;
    JC_EACH (a, wide.items, wide.count)
        JC_EACH (b, narrow.items, narrow.count)
            if (jc_equal(a->name, b->name) && jc_equal(a->type, b->type) && b->count > 0)
                settle_quotient(settings, ratio, a->count, b->count);
}

static void raise_total(struct jc_arena *arena, struct jc_gres_list *totals, struct jc_gres gres)
{
    JC_EACH (total, totals->items, totals->count) {
        if (jc_equal(total->name, gres.name) && jc_equal(total->type, gres.type)) {
            total->count = jc_max(total->count, gres.count);
            return;
        }
    }
    *JC_APPEND(arena, totals->items, totals->count) = gres;
}

/* A job's total of a name and type is the most that any entry implies, even one that a later entry
 * has replaced. */
static void raise_totals(struct jc_settings *settings, struct jc_gres_list *totals,
                         enum jc_field field, int64_t times)
{
    struct jc_arena *arena = settings->reading->arena;
    if (!list_of(settings, field).count)
        return;
    struct jc_strings entries = entries_of(settings, field);
    JC_EACH (entry, entries.items, entries.count) {
        struct jc_gres_list one = {0};
        if (jc_gres_parse(arena, *entry, &one) || !one.count)
            continue;
        one.items->count = jc_multiply(one.items->count, times);
        raise_total(arena, totals, *one.items);
    }
}

static int64_t sockets_of(const struct jc_request *request)
{
    if (request->min_nodes != JC_UNSET && request->sockets_per_node != JC_UNSET)
        return jc_multiply(request->min_nodes, request->sockets_per_node);
    if (request->ntasks != JC_UNSET && request->ntasks_per_socket != JC_UNSET)
        return jc_divide_up(request->ntasks, request->ntasks_per_socket);
    return jc_or_default(request->sockets_per_node, 1);
}

static int64_t count_gpus(struct jc_settings *settings)
{
    const struct jc_request *request = &settings->part.request;
    struct jc_gres_list totals = {0};
    raise_totals(settings, &totals, JC_FIELD_GRES_PER_JOB, 1);
    raise_totals(settings, &totals, JC_FIELD_GRES, jc_or_default(request->min_nodes, 1));
    raise_totals(settings, &totals, JC_FIELD_GRES_PER_SOCKET, sockets_of(request));
    raise_totals(settings, &totals, JC_FIELD_GRES_PER_TASK, jc_or_default(request->ntasks, 1));
    return jc_gres_count(totals, "gpu", NULL);
}

/* A resource that is counted per task needs a number of tasks. If the job has a fixed number of
 * nodes, sbatch derives the tasks from that. */
static void imply_tasks(struct jc_settings *settings)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *per_gpu = settings->part.set_by[JC_FIELD_NTASKS_PER_GPU];
    const struct jc_use *per_node = settings->part.set_by[JC_FIELD_NTASKS_PER_NODE];
    if ((!per_gpu && !settings->task_list) || request->ntasks != JC_UNSET ||
        request->min_nodes == JC_UNSET || request->min_nodes != request->max_nodes)
        return;
    if (per_gpu)
        jc_settings_put_number(settings, JC_FIELD_NTASKS,
                               jc_multiply(request->min_nodes, request->ntasks_per_gpu), per_gpu);
    else if (per_node)
        jc_settings_put_number(settings, JC_FIELD_NTASKS,
                               jc_multiply(request->min_nodes, request->ntasks_per_node), per_node);
    else if (request->cpus_per_task == JC_UNSET)
        jc_settings_put_number(settings, JC_FIELD_NTASKS, request->min_nodes, settings->task_list);
}

/* Each node of the job gets at least one of what --gpus asks for. */
static void bound_nodes_by(struct jc_settings *settings, int64_t count, const struct jc_use *cause)
{
    struct jc_request *request = &settings->part.request;
    if (count < request->min_nodes)
        jc_reading_conflict(
            settings->reading, cause, settings->part.set_by[JC_FIELD_MIN_NODES],
            jc_format(settings->reading->arena, "%s cannot be shared by %" PRId64 " nodes.",
                      jc_counted(settings->reading->arena, count, "GPU"), request->min_nodes),
            cause->option->id == JC_OPTION_GPUS
                ? "--gpus counts the whole job's: ask for --gpus-per-node, or for fewer nodes."
                : "Ask for more tasks, or for fewer nodes.");
    else if (count < request->max_nodes)
        request->max_nodes = count;
}

static bool asks_for_gpus(struct jc_settings *settings)
{
    for (enum jc_field field = JC_FIELD_GRES; field <= JC_FIELD_GRES_PER_TASK; field++)
        if (jc_gres_count(list_of(settings, field), "gpu", NULL))
            return true;
    return false;
}

/* Whether the job has gres per node, or asks for CPUs or memory per GPU. sbatch skips its checks
 * for a job with no gres at all, and ignores a count of 0. */
static bool has_resources(struct jc_settings *settings)
{
    const struct jc_request *request = &settings->part.request;
    return request->cpus_per_gpu > 0 || request->mem_per_gpu > 0 ||
           list_of(settings, JC_FIELD_GRES).count;
}

/* If the job asks for GPUs, --ntasks-per-gpu sets its number of tasks. Otherwise it asks for as
 * many GPUs as the tasks need. Returns how many GPUs the job then has. */
static int64_t apply_tasks_per_gpu(struct jc_settings *settings, int64_t gpus)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *use = settings->part.set_by[JC_FIELD_NTASKS_PER_GPU];
    if (!use)
        return gpus;
    int64_t tasks = jc_multiply(gpus, request->ntasks_per_gpu);
    if (gpus && tasks != request->ntasks)
        jc_settings_put_number(settings, JC_FIELD_NTASKS, tasks, use);
    if (asks_for_gpus(settings))
        return gpus;
    if (request->ntasks == JC_UNSET || request->ntasks == 0)
        jc_reading_missing(settings->reading, use,
                           "--ntasks-per-gpu needs a number of GPUs or of tasks.",
                           "Add --gpus=COUNT or --ntasks=COUNT.");
    else if (request->ntasks < request->ntasks_per_gpu && !has_resources(settings))
        return 0;
    else if (request->ntasks % request->ntasks_per_gpu)
        jc_reading_conflict(settings->reading, use, settings->part.set_by[JC_FIELD_NTASKS],
                            "--ntasks is not a multiple of --ntasks-per-gpu.",
                            "Make the numbers divide.");
    else
        bound_nodes_by(settings, request->ntasks / request->ntasks_per_gpu, use);
    return jc_or_default(request->ntasks, 0) / request->ntasks_per_gpu;
}

static void bound_nodes(struct jc_settings *settings)
{
    const struct jc_use *const *set_by = settings->part.set_by;
    struct jc_gres_list per_job = list_of(settings, JC_FIELD_GRES_PER_JOB);
    struct jc_gres_list per_task = list_of(settings, JC_FIELD_GRES_PER_TASK);
    struct jc_gres_list per_socket = list_of(settings, JC_FIELD_GRES_PER_SOCKET);
    JC_EACH (gres, per_job.items, per_job.count)
        bound_nodes_by(settings, gres->count, set_by[JC_FIELD_GRES_PER_JOB]);
    if (settings->part.request.ntasks > 0)
        JC_EACH (gres, per_task.items, per_task.count)
            bound_nodes_by(settings, jc_multiply(gres->count, settings->part.request.ntasks),
                           set_by[JC_FIELD_GRES_PER_TASK]);
    if (per_socket.count == 1 && per_job.count == 1 &&
        jc_equal(per_socket.items->type, per_job.items->type) &&
        per_socket.items->count > per_job.items->count)
        jc_reading_conflict(
            settings->reading, set_by[JC_FIELD_GRES_PER_JOB], set_by[JC_FIELD_GRES_PER_SOCKET],
            "--gpus-per-socket is more than the whole job's --gpus.", "Keep one of them.");
}

static void require(struct jc_settings *settings, enum jc_field field, enum jc_field needed)
{
    const struct jc_use *use = settings->part.set_by[field];
    const char *option = jc_field_table[needed].option;
    struct jc_arena *arena = settings->reading->arena;
    if (list_of(settings, field).count && !settings->part.set_by[needed])
        jc_reading_missing(settings->reading, use,
                           jc_format(arena, "--%s needs %s.", use->option->name, option),
                           jc_format(arena, "Add %s=COUNT.", option));
}

static void require_gpus(struct jc_settings *settings, enum jc_field field, const char *instead)
{
    struct jc_arena *arena = settings->reading->arena;
    const struct jc_use *use = settings->part.set_by[field];
    if (use && !settings->part.set_by[JC_FIELD_NTASKS_PER_GPU] && !asks_for_gpus(settings) &&
        has_resources(settings))
        jc_reading_missing(
            settings->reading, use,
            jc_format(arena, "--%s is given, but the job asks for no GPU.", use->option->name),
            jc_format(arena, "Add --gres=gpu:1, or use %s.", instead));
}

/* Either every option names a type for a resource, or none does (_merge_generic_data). An empty
 * type, as in gpu::2, may go with both. */
static void check_types(struct jc_settings *settings)
{
    struct jc_arena *arena = settings->reading->arena;
    struct jc_map seen[2] = {0}; /* without a type, and with one */
    for (enum jc_field field = JC_FIELD_GRES; field <= JC_FIELD_GRES_PER_TASK; field++) {
        const struct jc_use *use = settings->part.set_by[field];
        struct jc_gres_list list = list_of(settings, field);
        const char *text = jc_request_get(&settings->part.request, field).text;
        JC_EACH (gres, list.items, list.count) {
            if (!gres->type && strstr(text, "::"))
                continue;
            const struct jc_use *other = jc_map_get(&seen[!gres->type], gres->name);
            jc_map_put(arena, &seen[!!gres->type], gres->name, use);
            if (other)
                jc_reading_conflict(settings->reading, use, other,
                                    jc_format(arena,
                                              "'%s' is asked for both with a type and without.",
                                              jc_excerpt(arena, gres->name)),
                                    "Name the type everywhere, or nowhere.");
        }
    }
}

/* sbatch cuts --cpus-per-task down to 16 bits. A result of 0 or 65535 still counts as given,
 * although the request drops it. Only 65534, which is Slurm's NO_VAL16, does not. */
static const struct jc_use *task_cpus_given_by(const struct jc_settings *settings)
{
    const struct jc_use *use = settings->last[JC_OPTION_CPUS_PER_TASK];
    int64_t count = 0;
    if (use && jc_sbatch_count(use->value, 1, &count) &&
        ((uint16_t)count == 0 || (uint16_t)count == UINT16_MAX))
        return use;
    return settings->part.set_by[JC_FIELD_CPUS_PER_TASK];
}

static void imply_task_cpus(struct jc_settings *settings)
{
    const struct jc_use *per_gpu = settings->part.set_by[JC_FIELD_CPUS_PER_GPU];
    const struct jc_use *per_task = task_cpus_given_by(settings);
    jc_reading_exclude(settings->reading, per_gpu, per_task);
    if (!per_gpu || per_task)
        return;
    struct jc_gres_list list = list_of(settings, JC_FIELD_GRES_PER_TASK);
    JC_EACH (gres, list.items, list.count)
        if (jc_equal(gres->name, "gpu") && !gres->type)
            jc_settings_put_number(settings, JC_FIELD_CPUS_PER_TASK,
                                   jc_multiply(gres->count, settings->part.request.cpus_per_gpu),
                                   per_gpu);
}

static void raise_cpus(struct jc_settings *settings, enum jc_field each, int64_t times)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *use = settings->part.set_by[each];
    int64_t cpus = use ? jc_multiply(jc_request_get(request, each).number, times) : 0;
    if (cpus > jc_or_default(request->total_cpus, 0))
        jc_settings_put_number(settings, JC_FIELD_TOTAL_CPUS, cpus, use);
}

static void imply_total_cpus(struct jc_settings *settings, int64_t gpus)
{
    if (jc_settings_since(settings, 2405))
        raise_cpus(settings, JC_FIELD_CPUS_PER_GPU, gpus);
    if (jc_settings_since(settings, 2505) &&
        (gpus || has_resources(settings) || list_of(settings, JC_FIELD_GRES_PER_TASK).count))
        raise_cpus(settings, JC_FIELD_CPUS_PER_TASK,
                   jc_or_default(settings->part.request.ntasks, 0));
}

/* The option that asks for any of that resource, or NULL. */
static const struct jc_use *asking_for(struct jc_settings *settings, const char *name)
{
    for (enum jc_field field = JC_FIELD_GRES; field <= JC_FIELD_GRES_PER_TASK; field++)
        if (jc_gres_count(list_of(settings, field), name, NULL))
            return settings->part.set_by[field];
    return NULL;
}

/* A job may have whole GPUs or shares of them, and not both (gres_job_state_validate). */
static void check_shares(struct jc_settings *settings)
{
    static const char *const shares[] = {"shard", "mps"};
    const struct jc_use *whole = asking_for(settings, "gpu");
    if (!whole)
        return;
    JC_EACH (share, shares, JC_COUNT(shares)) {
        const struct jc_use *part = asking_for(settings, *share);
        if (part)
            jc_reading_conflict(
                settings->reading, whole, part,
                jc_format(settings->reading->arena,
                          "A job cannot ask for both gpu and %s, which is a share of a GPU.",
                          *share),
                "Keep one of them.");
    }
}

static void check_lists(struct jc_settings *settings)
{
    size_t problems = settings->reading->submission->problem_count;
    for (enum jc_field field = JC_FIELD_GRES; field <= JC_FIELD_GRES_PER_TASK; field++)
        check_syntax(settings, field);
    check_names(settings);
    /* A list that could not be read may be the one that asks for GPUs. */
    if (settings->reading->submission->problem_count == problems) {
        require_gpus(settings, JC_FIELD_MEM_PER_GPU, "--mem");
        if (jc_settings_since(settings, 2302))
            require_gpus(settings, JC_FIELD_CPUS_PER_GPU, "--cpus-per-task");
    }
    require(settings, JC_FIELD_GRES_PER_SOCKET, JC_FIELD_SOCKETS_PER_NODE);
    check_types(settings);
    check_shares(settings);
}

void jc_derive_from_gres(struct jc_settings *settings)
{
    /* With --clusters, sbatch leaves all this to the other cluster's controller. */
    if (settings->last[JC_OPTION_CLUSTERS] || settings->last[JC_OPTION_CLUSTER])
        return;
    check_lists(settings);
    imply_tasks(settings);
    int64_t gpus = apply_tasks_per_gpu(settings, count_gpus(settings));
    JC_EACH (ratio, ratios, JC_COUNT(ratios))
        apply_ratio(settings, ratio);
    require(settings, JC_FIELD_GRES_PER_TASK, JC_FIELD_NTASKS);
    imply_task_cpus(settings);
    bound_nodes(settings);
    imply_total_cpus(settings, gpus);
}
