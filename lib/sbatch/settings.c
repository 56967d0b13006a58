/* Gives each option its meaning. A reader, named in options.def, stores the option's value and
 * returns NULL, or returns a hint on what to type in its place. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/units.h"
#include "lib/sbatch/formats.h"
#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"

enum {
    DEFAULT_NICE = 100,
    MAX_NICE = 2147483645
};

static const char *store(struct jc_settings *settings, const struct jc_use *use,
                         struct jc_field_value value)
{
    if (use->option->field != JC_NO_FIELD)
        jc_settings_put(settings, use->option->field, value, use);
    return NULL;
}

/* Either the value has no bearing on the request, or derive.c takes it from `last`. */
static const char *read_any(struct jc_settings *settings, const struct jc_use *use)
{
    (void)settings;
    (void)use;
    return NULL;
}

/* The field's value is in a file. */
static const char *read_unknown(struct jc_settings *settings, const struct jc_use *use)
{
    return store(settings, use, JC_NO_VALUE);
}

static const char *read_text(struct jc_settings *settings, const struct jc_use *use)
{
    return store(settings, use, JC_TEXT_VALUE(*use->value ? use->value : NULL));
}

static const char *read_flag(struct jc_settings *settings, const struct jc_use *use)
{
    return store(settings, use, JC_NUMBER_VALUE(1));
}

static const char *read_flag_off(struct jc_settings *settings, const struct jc_use *use)
{
    return store(settings, use, JC_NUMBER_VALUE(0));
}

static const char *read_directory(struct jc_settings *settings, const struct jc_use *use)
{
    const char *current = settings->reading->invocation->directory;
    const char *path = use->value;
    if (path[0] != '/' && current)
        path = jc_format(settings->reading->arena, "%s/%s", current, path);
    return store(settings, use, JC_TEXT_VALUE(path));
}

static const char *read_count(struct jc_settings *settings, const struct jc_use *use)
{
    int64_t count = 0;
    if (!jc_sbatch_count(use->value, 1, &count) || count < 0)
        return "Give a whole number, 1 or more.";
    return store(settings, use, JC_NUMBER_VALUE(count));
}

static const char *read_whole(struct jc_settings *settings, const struct jc_use *use)
{
    int64_t count = 0;
    if (!jc_sbatch_count(use->value, 0, &count))
        return "Give a whole number.";
    return store(settings, use, JC_NUMBER_VALUE((uint16_t)count));
}

static const char *read_time(struct jc_settings *settings, const struct jc_use *use)
{
    struct jc_arena *arena = settings->reading->arena;
    int64_t minutes = 0;
    if (jc_sbatch_minutes(use->value, &minutes))
        return store(settings, use, JC_NUMBER_VALUE(minutes));
    if (jc_parse_quantity(use->value, JC_TIME, &minutes))
        return jc_format(arena, "Times take no units: write --%s=%s.", use->option->name,
                         jc_spell_time(arena, minutes));
    return "Write minutes, HOURS:MINUTES:SECONDS or DAYS-HOURS:MINUTES:SECONDS.";
}

static const char *read_size(struct jc_settings *settings, const struct jc_use *use)
{
    struct jc_arena *arena = settings->reading->arena;
    int64_t size = 0;
    if (jc_sbatch_mebibytes(use->value, &size))
        return store(settings, use, JC_NUMBER_VALUE(size));
    if (jc_parse_quantity(use->value, JC_SIZE, &size))
        return jc_format(arena, "Sizes are whole numbers with K, M, G or T: write --%s=%s.",
                         use->option->name, jc_spell_size(arena, size));
    return "Give a whole number with K, M, G or T, such as 4G.";
}

static const char *read_date(struct jc_settings *settings, const struct jc_use *use)
{
    const struct jc_reading *reading = settings->reading;
    int64_t seconds = 0;
    if (!jc_sbatch_date(use->value, reading->invocation->now, &seconds))
        return "Write a moment such as 16:00, now+2hours or 2030-01-20T12:30.";
    return store(settings, use, JC_NUMBER_VALUE(seconds));
}

static const char *read_nodes(struct jc_settings *settings, const struct jc_use *use)
{
    int64_t least = 0;
    int64_t most = 0;
    if (!jc_sbatch_nodes(use->value, settings->reading->release, &least, &most))
        return "Give a number of nodes, or a rising range such as 2-4.";
    jc_settings_put(settings, JC_FIELD_MAX_NODES, JC_NUMBER_VALUE(most ? most : JC_UNSET), use);
    return store(settings, use, JC_NUMBER_VALUE(least));
}

static const char *read_layout(struct jc_settings *settings, const struct jc_use *use)
{
    static const enum jc_field fields[] = {JC_FIELD_SOCKETS_PER_NODE, JC_FIELD_CORES_PER_SOCKET,
                                           JC_FIELD_THREADS_PER_CORE};
    int64_t counts[3];
    if (!jc_sbatch_layout(use->value, counts))
        return "Write SOCKETS:CORES:THREADS, such as 2:8:1.";
    for (size_t i = 0; i < JC_COUNT(fields); i++)
        jc_settings_put(settings, fields[i], JC_NUMBER_VALUE(counts[i]), use);
    return NULL;
}

static const char *read_exclusive(struct jc_settings *settings, const struct jc_use *use)
{
    static const struct {
        const char *typed;
        const char *sharing;
        int first;
    } kinds[] = {
        {"exclusive", "exclusive", 0}, {"oversubscribe", "oversubscribe", 0},
        {"user", "user", 0},           {"mcs", "mcs", 0},
        {"topo", "topo", 2405},        {"allocation", "exclusive", 2605},
    };
    const char *typed = use->value && *use->value ? use->value : "exclusive";
    JC_EACH (kind, kinds, JC_COUNT(kinds))
        if (settings->reading->release >= kind->first && jc_sbatch_is_one_of(typed, kind->typed))
            return store(settings, use, JC_TEXT_VALUE(kind->sharing));
    return "Write just --exclusive, or --exclusive=user.";
}

static const char *read_oversubscribe(struct jc_settings *settings, const struct jc_use *use)
{
    return store(settings, use, JC_TEXT_VALUE("oversubscribe"));
}

static const char *read_distribution(struct jc_settings *settings, const struct jc_use *use)
{
    const char *method = NULL;
    if (!jc_sbatch_distribution(settings->reading->arena, use->value, &method))
        return "Write block, cyclic, arbitrary, plane=SIZE, or levels such as block:cyclic.";
    if (jc_equal(method, "plane") && !strchr(use->value, '=') &&
        !jc_reading_variable(settings->reading, "SLURM_DIST_PLANESIZE"))
        return "Give the number of tasks in a block, such as plane=4.";
    return store(settings, use, JC_TEXT_VALUE(method));
}

static const char *read_gres_flags(struct jc_settings *settings, const struct jc_use *use)
{
    bool is_list = settings->reading->release >= 2311;
    struct jc_strings flags = jc_split(settings->reading->arena, use->value, is_list ? "," : "");
    int64_t enforce = JC_UNSET;
    if (!is_list && !flags.count)
        return "Write enforce-binding or disable-binding.";
    JC_EACH (flag, flags.items, flags.count) {
        if (jc_sbatch_is_one_of(*flag, "enforce-binding"))
            enforce = 1;
        else if (!jc_sbatch_is_one_of(*flag, "disable-binding") &&
                 !(is_list && jc_sbatch_is_one_of(*flag, "one-task-per-sharing "
                                                         "multiple-tasks-per-sharing")))
            return "Write enforce-binding or disable-binding.";
    }
    return store(settings, use, JC_NUMBER_VALUE(enforce));
}

static const char *read_nice(struct jc_settings *settings, const struct jc_use *use)
{
    int64_t nice = use->value && *use->value ? strtoll(use->value, NULL, 10) : DEFAULT_NICE;
    if (nice < -MAX_NICE || nice > MAX_NICE)
        return "Give a smaller number, such as --nice=100.";
    return store(settings, use, JC_NUMBER_VALUE(nice));
}

static const char *read_signal(struct jc_settings *settings, const struct jc_use *use)
{
    int64_t number = 0;
    if (!jc_sbatch_signal(settings->reading->arena, use->value, &number))
        return "Write [B:]SIGNAL[@SECONDS] with at most 65535 seconds, such as B:USR1@300.";
    return store(settings, use, JC_NUMBER_VALUE(number));
}

static const char *read_switches(struct jc_settings *settings, const struct jc_use *use)
{
    /* The time has a variable of its own. */
    const char *text = jc_copy_bytes(settings->reading->arena, use->value,
                                     strcspn(use->value, jc_use_is_typed(use) ? "@" : ""));
    int64_t count = 0;
    if (!jc_sbatch_count(text, 1, &count))
        return "Write COUNT or COUNT@TIME, such as 1@60.";
    return store(settings, use, JC_NUMBER_VALUE(count < 0 ? JC_UNSET : count));
}

/* sbatch passes over unknown names as long as it knows one. */
static const char *read_mail_type(struct jc_settings *settings, const struct jc_use *use)
{
    struct jc_strings events = jc_split(settings->reading->arena, use->value, ",");
    JC_EACH (event, events.items, events.count)
        if (jc_sbatch_is_one_of(*event, "none all array_tasks begin end fail invalid_depend "
                                        "requeue stage_out time_limit time_limit_50 "
                                        "time_limit_80 time_limit_90"))
            return NULL;
    return "Name events such as BEGIN,END,FAIL, or ALL.";
}

static const char *read_open_mode(struct jc_settings *settings, const struct jc_use *use)
{
    (void)settings;
    return strspn(use->value, "aAtT") ? NULL : "Write append or truncate.";
}

static const char *read_yes_or_no(struct jc_settings *settings, const struct jc_use *use)
{
    (void)settings;
    return jc_sbatch_is_one_of(use->value, "yes no") ? NULL : "Write yes or no.";
}

static const char *read_zero_or_one(struct jc_settings *settings, const struct jc_use *use)
{
    (void)settings;
    int64_t number = 0;
    return jc_sbatch_count(use->value, 0, &number) && number <= 1 ? NULL : "Write 0 or 1.";
}

static const char *read_no_kill(struct jc_settings *settings, const struct jc_use *use)
{
    (void)settings;
    if (!use->value || !*use->value || jc_sbatch_is_one_of(use->value, "set off no"))
        return NULL;
    return "Write just --no-kill, or --no-kill=off.";
}

static const char *read_acctg_freq(struct jc_settings *settings, const struct jc_use *use)
{
    return jc_is_acctg_freq(settings->reading->arena, use->value)
               ? NULL
               : "Write seconds by kind, such as task=30,energy=60.";
}

static const char *read_cpu_freq(struct jc_settings *settings, const struct jc_use *use)
{
    return jc_is_cpu_freq(settings->reading->arena, use->value)
               ? NULL
               : "Write kilohertz, low, medium, high, a governor, or LEAST-MOST[:GOVERNOR].";
}

static const char *read_gpu_bind(struct jc_settings *settings, const struct jc_use *use)
{
    if (settings->reading->release >= 2311 || jc_is_gpu_bind(use->value))
        return NULL;
    return "Write closest, none, single:TASKS, per_task:GPUS, map_gpu:LIST or mask_gpu:LIST.";
}

static const char *read_gpu_freq(struct jc_settings *settings, const struct jc_use *use)
{
    return jc_is_gpu_freq(settings->reading->arena, use->value)
               ? NULL
               : "Write megahertz, low, medium or high, such as high,memory=low.";
}

static const char *read_mem_bind(struct jc_settings *settings, const struct jc_use *use)
{
    return jc_is_mem_bind(settings->reading->arena, use->value)
               ? NULL
               : "Write local, none, rank, map_mem:LIST or mask_mem:LIST.";
}

static const char *read_profile(struct jc_settings *settings, const struct jc_use *use)
{
    (void)settings;
    return jc_is_profile(use->value) ? NULL
                                     : "Write all, none, or some of energy,task,lustre,network.";
}

static const char *read_priority(struct jc_settings *settings, const struct jc_use *use)
{
    (void)settings;
    return strtoull(use->value, NULL, 10) < UINT32_MAX - 1 ? NULL : "Give a whole number, or TOP.";
}

static const char *read_login(struct jc_settings *settings, const struct jc_use *use)
{
    (void)settings;
    const char *mode = use->value ? use->value + strspn(use->value, " +-0123456789") : "";
    return strchr("sSlL", *mode) ? NULL : "Write just --get-user-env.";
}

static const char *read_site_option(struct jc_settings *settings, const struct jc_use *use)
{
    struct jc_arena *arena = settings->reading->arena;
    const char *name = use->option->name;
    const char *entry =
        use->value && *use->value ? jc_format(arena, "%s=%s", name, use->value) : name;
    JC_EACH (earlier, settings->site_options.items, settings->site_options.count) {
        if (strcspn(*earlier, "=") == strlen(name) && jc_starts_with(*earlier, name)) {
            *earlier = entry;
            return NULL;
        }
    }
    jc_strings_add(arena, &settings->site_options, entry);
    return NULL;
}

static const char *(*const readers[JC_OPTION_COUNT])(struct jc_settings *,
                                                     const struct jc_use *) = {
#define OPTION(ID, name, letter, VALUE, clients, SCOPE, first, last, FIELD, reader) read_##reader,
#include "lib/sbatch/options.def"
#undef OPTION
    read_site_option,
};

/* Only a variable gives a flag a value. */
static bool turns_flag_off(const struct jc_use *use)
{
    return use->option->value == JC_VALUE_NONE && use->value && !jc_sbatch_is_on(use->value);
}

/* What a #PBS line says of GPUs and processors adds to the option's earlier value. */
static const struct jc_use *with_earlier_value(struct jc_settings *settings,
                                               const struct jc_use *use)
{
    enum jc_option_id id = use->option->id;
    const struct jc_use *earlier = settings->last[id];
    if (!use->translated || !earlier || (id != JC_OPTION_GRES && id != JC_OPTION_CONSTRAINT))
        return use;
    struct jc_use *joined = JC_NEW(settings->reading->arena, struct jc_use);
    bool goes_first = id == JC_OPTION_CONSTRAINT;
    *joined = *use;
    joined->value =
        jc_format(settings->reading->arena, "%s,%s", (goes_first ? use : earlier)->value,
                  (goes_first ? earlier : use)->value);
    return joined;
}

void jc_settings_apply(struct jc_settings *settings, const struct jc_use *use)
{
    const struct jc_option *option = use->option;
    if (option->scope == JC_SCOPE_COMMAND ||
        (use->translated && settings->last[JC_OPTION_IGNORE_PBS]))
        return;
    if (turns_flag_off(use)) {
        settings->last[option->id] = NULL;
        store(settings, use, JC_NO_VALUE);
        return;
    }
    use = with_earlier_value(settings, use);
    const char *hint = readers[option->id](settings, use);
    if (hint)
        jc_reading_bad_value(settings->reading, use, hint);
    else
        settings->last[option->id] = use;
}

void jc_settings_next_part(struct jc_settings *settings)
{
    JC_EACH (use, settings->last, JC_COUNT(settings->last))
        if (*use && (*use)->option->scope == JC_SCOPE_PART)
            *use = NULL;
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
        const struct jc_use *use = settings->part.set_by[field];
        if (use && use->option->scope == JC_SCOPE_PART)
            jc_settings_put(settings, field, JC_NO_VALUE, NULL);
    }
}
