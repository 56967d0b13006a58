/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gathers the options that ask for generic resources into the request's lists, by way of the text
 * that sbatch would send (slurm_opt_create_job_desc and xfmt_tres, 22.05 to 26.05). For
 * --tres-per-task it follows _validate_tres_per_task (24.11 and 26.05). */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/gres.h"

/* What a task needs: the items of --tres-per-task, such as "cpu=2" and "gres/gpu=1". */
struct task_list {
    struct jc_settings *settings;
    struct jc_arena *arena;
    const struct jc_use *use; /* or NULL */
    struct jc_strings items;
};

static void add_to_field(struct jc_settings *settings, const struct jc_use *use,
                         struct jc_strings items)
{
    struct jc_arena *arena = settings->reading->arena;
    const char *list = jc_gres_from_tres(arena, jc_join(arena, items, ","));
    if (!list)
        return;
    const char *earlier = jc_request_get(&settings->part.request, use->option->field).text;
    if (earlier)
        list = jc_format(arena, "%s,%s", earlier, list);
    jc_settings_put(settings, use->option->field, JC_TEXT_VALUE(list), use);
}

static void gather_gpus(struct jc_settings *settings, enum jc_option_id id)
{
    struct jc_arena *arena = settings->reading->arena;
    const struct jc_use *use = settings->last[id];
    if (!use)
        return;
    struct jc_strings items = jc_split(arena, use->value, ",");
    JC_EACH (item, items.items, items.count)
        *item = jc_format(arena, "gres:gpu:%s", *item);
    add_to_field(settings, use, items);
}

/* An item of --gres may already have the prefix that sbatch adds, but only as this release spells
 * it. 26.05 refuses GPUs here together with --gpus-per-node (_validate_gres_vs_gpus_per_node). */
static void gather_per_node(struct jc_settings *settings)
{
    struct jc_arena *arena = settings->reading->arena;
    const struct jc_use *use = settings->last[JC_OPTION_GRES];
    const char *prefix = jc_settings_since(settings, 2311) ? "gres/" : "gres:";
    if (!use || jc_sbatch_is_one_of(use->value, "none help list"))
        return;
    struct jc_strings items = jc_split(arena, use->value, ",");
    JC_EACH (item, items.items, items.count) {
        const char *name = *item + (jc_starts_with(*item, prefix) ? strlen(prefix) : 0);
        if (jc_starts_with(name, "gres:") || jc_starts_with(name, "gres/")) {
            jc_reading_bad_value(settings->reading, use,
                                 "Write NAME[:TYPE][:COUNT], such as gpu:2.");
            return;
        }
        if (jc_settings_since(settings, 2605) && jc_starts_with(name, "gpu"))
            jc_reading_exclude(settings->reading, use, settings->last[JC_OPTION_GPUS_PER_NODE]);
        *item = jc_format(arena, "gres:%s", name);
    }
    add_to_field(settings, use, items);
}

const char *jc_task_list_hint(const struct jc_settings *settings)
{
    if (jc_settings_since(settings, 2405))
        return "Write a list such as cpu=4,gres/gpu=1.";
    return jc_settings_since(settings, 2311) ? "Write a list such as cpu:4,gres/gpu:1."
                                             : "Write a list such as cpu:4,gres:gpu:1.";
}

static void refuse(struct task_list *list)
{
    jc_reading_bad_value(list->settings->reading, list->use, jc_task_list_hint(list->settings));
}

/* Refuses the kinds of TRES that a task cannot ask for. 23.02 does not check the first item. */
static void check_kinds(struct task_list *list)
{
    bool is_old = !jc_settings_since(list->settings, 2311);
    for (size_t i = is_old; i < list->items.count; i++)
        if (jc_sbatch_after_one_of(list->items.items[i],
                                   is_old ? "mem: energy: node: billing: fs: vmem: pages: bb:"
                                          : "mem energy node billing fs vmem pages bb"))
            refuse(list);
}

/* sbatch finds a name anywhere in an item, and reads the count from one character past it. */
static const char **find_item(struct task_list *list, const char *name, int64_t *count)
{
    JC_EACH (item, list->items.items, list->items.count) {
        const char *found = strcasestr(*item, name);
        if (found) {
            found += strlen(name);
            *count = strtoll(found + (*found && name[strlen(name) - 1] != ':'), NULL, 10);
            return item;
        }
    }
    return NULL;
}

/* Whether the list's count overrides `sibling`, which is --cpus-per-task or --gpus-per-task
 * (_set_tres_per_task_from_sibling_opt). The two conflict if both are typed. In 23.02 they conflict
 * wherever they come from. */
static bool list_wins(struct task_list *list, const struct jc_use *sibling, int64_t count)
{
    bool is_old = !jc_settings_since(list->settings, 2311);
    if (jc_use_is_typed(sibling) && !jc_use_is_typed(list->use) && !is_old)
        return false;
    if (jc_use_is_typed(sibling) || is_old)
        jc_reading_exclude(list->settings->reading, list->use, sibling);
    if (count <= 0)
        refuse(list);
    return count > 0;
}

static bool are_variables(const struct jc_use *a, const struct jc_use *b)
{
    return a && b && !jc_use_is_typed(a) && !jc_use_is_typed(b);
}

/* Takes one "[TYPE:]COUNT" of --gpus-per-task. Without a count it asks for nothing. */
static void merge_gpus(struct task_list *list, const struct jc_use *use, const char *text)
{
    bool has_equals = jc_settings_since(list->settings, 2405);
    const char *mark = strchr(text, ':');
    mark = mark || !has_equals ? mark : strchr(text, '=');
    const char *name =
        mark ? jc_format(list->arena, "gres/gpu:%.*s", (int)(mark - text), text) : "gres/gpu";
    int64_t count = strtoll(mark ? mark + 1 : text, NULL, 10);
    int64_t listed = 0;
    const char **item = find_item(list, name, &listed);
    if (item && list->use && list_wins(list, use, listed)) {
        if (are_variables(use, list->use) && listed != count &&
            !jc_settings_since(list->settings, 2505))
            jc_reading_exclude(list->settings->reading, list->use, use);
        return;
    }
    const char *wanted = count ? jc_format(list->arena, "%s:%" PRId64, name, count) : "";
    if (!item) {
        jc_strings_add(list->arena, &list->items, NULL);
        item = list->items.items;
        memmove(item + 1, item, (list->items.count - 1) * sizeof *item);
    }
    *item = wanted;
}

/* From 23.11 --gpus-per-task goes into the list, and from 25.05 it may name several types. */
static void merge_all_gpus(struct task_list *list, const struct jc_use *use)
{
    struct jc_strings types =
        jc_split(list->arena, use->value, jc_settings_since(list->settings, 2505) ? "," : "");
    jc_reading_limit(list->settings->reading, types.count <= JC_MAX_GPU_TYPES,
                     "100 types in --gpus-per-task");
    JC_EACH (type, types.items, types.count) {
        merge_gpus(list, use, *type);
        if (!strpbrk(*type, ":="))
            break;
    }
}

/* Returns the list's item for CPUs, if sbatch sees one there. */
static const char **merge_cpus(struct task_list *list)
{
    struct jc_settings *settings = list->settings;
    const struct jc_use *sibling = settings->last[JC_OPTION_CPUS_PER_TASK];
    int64_t count = 0;
    const char **item = find_item(list, jc_settings_since(settings, 2405) ? "cpu" : "cpu:", &count);
    if (!item || !list->use || !list_wins(list, sibling, count))
        return item;
    if (are_variables(sibling, list->use) && count != settings->part.request.cpus_per_task)
        jc_reading_exclude(settings->reading, list->use, sibling);
    jc_settings_put_number(settings, JC_FIELD_CPUS_PER_TASK, count, list->use);
    return item;
}

/* --cpus-per-gpu and a count of CPUs per task exclude each other. From 23.11, if one is typed and
 * the other is from a variable, the typed one wins (_validate_cpus_per_tres). */
static void settle_cpus(struct jc_settings *settings, const char **item)
{
    const struct jc_use *per_gpu = settings->part.set_by[JC_FIELD_CPUS_PER_GPU];
    const struct jc_use *per_task = settings->part.set_by[JC_FIELD_CPUS_PER_TASK];
    if (!per_gpu || !per_task)
        return;
    const struct jc_use *listed = item ? settings->last[JC_OPTION_TRES_PER_TASK] : NULL;
    bool has_variable = !jc_use_is_typed(per_task) || (listed && !jc_use_is_typed(listed));
    if (jc_use_is_typed(per_gpu) ? jc_use_is_typed(per_task) : has_variable) {
        jc_reading_exclude(settings->reading, per_gpu, per_task);
    } else if (jc_use_is_typed(per_task)) {
        jc_settings_clear(settings, JC_FIELD_CPUS_PER_GPU);
    } else {
        jc_settings_clear(settings, JC_FIELD_CPUS_PER_TASK);
        settings->last[JC_OPTION_CPUS_PER_TASK] = NULL;
        if (item)
            *item = "";
    }
}

/* Before 23.11 --gpus-per-task is appended to the list, not merged into it, and only the items with
 * "gres:" are resources. */
static void gather_per_task_apart(struct task_list *list, const struct jc_use *gpus)
{
    struct jc_settings *settings = list->settings;
    merge_cpus(list);
    /* sbatch sends the later releases' spelling, and the controller refuses it. */
    if (list->use && strstr(list->use->value, "gres/")) {
        refuse(list);
        return;
    }
    if (list->use && strcasestr(list->use->value, "gpu:"))
        jc_reading_exclude(settings->reading, list->use, gpus);
    if (list->use)
        add_to_field(settings, list->use, list->items);
    gather_gpus(settings, JC_OPTION_GPUS_PER_TASK);
    settings->task_list = list->use ? list->use : settings->part.set_by[JC_FIELD_GRES_PER_TASK];
}

static void gather_per_task(struct task_list *list, const struct jc_use *gpus)
{
    struct jc_settings *settings = list->settings;
    JC_EACH (item, list->items.items, list->items.count)
        if (jc_starts_with(*item, "gres:"))
            *item = jc_format(list->arena, "gres/%s", *item + strlen("gres:"));
    if (gpus)
        merge_all_gpus(list, gpus);
    settle_cpus(settings, merge_cpus(list));
    const struct jc_use *source = gpus ? gpus : list->use;
    if (source)
        add_to_field(settings, source, list->items);
    /* sbatch also writes --cpus-per-task into the list. */
    settings->task_list = settings->part.set_by[JC_FIELD_CPUS_PER_TASK];
    if (*jc_join(list->arena, list->items, "") || (list->use && !*list->use->value))
        settings->task_list = source;
}

/* one-task-per-sharing needs a shard or mps in --tres-per-task (_validate_gres_flags). Whether the
 * site has those is not known here. */
static void check_sharing(struct jc_settings *settings)
{
    const struct jc_use *use = settings->last[JC_OPTION_GRES_FLAGS];
    struct jc_gres_list list = {0};
    if (!use || !strcasestr(use->value, "one-task-per-sharing"))
        return;
    jc_gres_parse(settings->reading->arena, settings->part.request.gres_per_task, &list);
    if (!jc_gres_count(list, "shard", NULL) && !jc_gres_count(list, "mps", NULL))
        jc_reading_missing(settings->reading, use,
                           "one-task-per-sharing needs a share of a GPU for each task.",
                           "Add --tres-per-task=gres/shard:1, or remove the flag.");
}

void jc_gather_gres(struct jc_settings *settings)
{
    struct jc_arena *arena = settings->reading->arena;
    const struct jc_use *use = settings->last[JC_OPTION_TRES_PER_TASK];
    const struct jc_use *gpus = settings->last[JC_OPTION_GPUS_PER_TASK];
    struct task_list list = {settings, arena, use, jc_split(arena, use ? use->value : NULL, ",")};
    gather_gpus(settings, JC_OPTION_GPUS);
    gather_gpus(settings, JC_OPTION_GPUS_PER_NODE);
    gather_per_node(settings);
    gather_gpus(settings, JC_OPTION_GPUS_PER_SOCKET);
    check_kinds(&list);
    if (jc_settings_since(settings, 2311))
        gather_per_task(&list, gpus);
    else
        gather_per_task_apart(&list, gpus);
    check_sharing(settings);
}
