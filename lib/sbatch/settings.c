/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives each option its meaning, as slurm_process_option and the arg_set_ functions of slurm_opt.c
 * do (22.05 to 26.05). A reader, named in options.def, stores the option's value and returns NULL,
 * or returns a hint on what to type in its place. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/units.h"
#include "lib/sbatch/formats.h"
#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/mail.h"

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

/* For an option that needs no reader of its own. Either derive.c takes its value from `last`, or it
 * has no bearing on the request, or a row of fields.h names the option. In the last case the field
 * gets the value just as it was typed. */
static const char *read_any(struct jc_settings *settings, const struct jc_use *use)
{
    if (use->option->field != JC_NO_FIELD)
        return NULL;
    JC_EACH (info, jc_field_table, JC_FIELD_COUNT) {
        struct jc_field_value value = JC_NUMBER_VALUE(1);
        if (!info->option || !jc_equal(info->option + strlen("--"), use->option->name))
            continue;
        if (info->type == JC_FIELD_TYPE_TEXT)
            value = JC_TEXT_VALUE(use->value);
        else if (use->value && !jc_sbatch_count(use->value, 0, &value.number))
            return "Give a whole number.";
        jc_settings_put(settings, (enum jc_field)(info - jc_field_table), value, use);
    }
    return NULL;
}

/* The value is in a file that is not opened here, so the field becomes unset. */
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

static const char *read_file(struct jc_settings *settings, const struct jc_use *use)
{
    return store(settings, use,
                 JC_TEXT_VALUE(jc_sbatch_is_one_of(use->value, "none") ? "/dev/null" : use->value));
}

/* Before 25.05 each --mail-type adds to the earlier ones. */
static const char *read_mail_type(struct jc_settings *settings, const struct jc_use *use)
{
    struct jc_arena *arena = settings->reading->arena;
    unsigned events = 0;
    unsigned earlier = 0;
    if (!jc_mail_parse(arena, use->value, &events))
        return "Name events such as BEGIN,END,FAIL, or ALL.";
    if (!jc_settings_since(settings, 2505))
        jc_mail_parse(arena, settings->part.request.mail_type, &earlier);
    events |= earlier;
    return store(settings, use, JC_TEXT_VALUE(events ? jc_mail_spell(arena, events) : NULL));
}

/* Before 23.02 sbatch cuts a large number down to 32 bits. Later it refuses one (parse_int). */
static bool scan_count(const struct jc_settings *settings, const char *text, int64_t least,
                       int64_t *count)
{
    return jc_sbatch_count(text, least, count) &&
           (!jc_settings_since(settings, 2302) || strtoll(text, NULL, 10) < INT32_MAX);
}

static const char *read_count(struct jc_settings *settings, const struct jc_use *use)
{
    int64_t count = 0;
    if (!scan_count(settings, use->value, 1, &count) || count < 0)
        return "Give a whole number, 1 or more.";
    return store(settings, use, JC_NUMBER_VALUE(count));
}

static const char *read_whole(struct jc_settings *settings, const struct jc_use *use)
{
    int64_t count = 0;
    if (!scan_count(settings, use->value, 0, &count))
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
    if (!jc_sbatch_date(use->value, reading->invocation->now, &seconds) ||
        (!jc_settings_since(settings, 2405) && strcasestr(use->value, "elevenses")))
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
        if (jc_settings_since(settings, kind->first) && jc_sbatch_is_one_of(typed, kind->typed))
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

static bool has_word(struct jc_strings words, const char *word)
{
    JC_EACH (item, words.items, words.count)
        if (jc_sbatch_is_one_of(*item, word))
            return true;
    return false;
}

static bool is_gres_flag(const struct jc_settings *settings, const char *flag)
{
    if (jc_sbatch_is_one_of(flag, "enforce-binding disable-binding"))
        return true;
    return jc_settings_since(settings, 2311) &&
           (jc_sbatch_is_one_of(flag, "one-task-per-sharing multiple-tasks-per-sharing") ||
            (jc_settings_are_for(settings, JC_SRUN) &&
             jc_sbatch_is_one_of(flag, "allow-task-sharing")));
}

static const char *read_gres_flags(struct jc_settings *settings, const struct jc_use *use)
{
    static const char hint[] = "Write enforce-binding or disable-binding.";
    bool is_list = jc_settings_since(settings, 2311);
    struct jc_strings flags = jc_split(settings->reading->arena, use->value, is_list ? "," : "");
    JC_EACH (flag, flags.items, flags.count)
        if (!is_gres_flag(settings, *flag))
            return hint;
    bool enforces = has_word(flags, "enforce-binding");
    if ((!is_list && !flags.count) || (enforces && has_word(flags, "disable-binding")))
        return hint;
    if (has_word(flags, "one-task-per-sharing") && has_word(flags, "multiple-tasks-per-sharing"))
        return "Write one-task-per-sharing or multiple-tasks-per-sharing.";
    return store(settings, use, JC_NUMBER_VALUE(enforces ? 1 : JC_UNSET));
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
    if (!jc_settings_are_for(settings, JC_SBATCH) && !jc_settings_since(settings, 2505) &&
        jc_sbatch_after_one_of(use->value, "B RB"))
        return "Only sbatch has a script to signal: leave out the B.";
    return store(settings, use, JC_NUMBER_VALUE(number));
}

static const char *read_switches(struct jc_settings *settings, const struct jc_use *use)
{
    /* Only a typed option may have @TIME. In the environment the time has a variable of its own. */
    const char *text = jc_copy_bytes(settings->reading->arena, use->value,
                                     strcspn(use->value, jc_use_is_typed(use) ? "@" : ""));
    int64_t count = 0;
    if (!scan_count(settings, text, 1, &count))
        return "Write COUNT or COUNT@TIME, such as 1@60.";
    return store(settings, use, JC_NUMBER_VALUE(count < 0 ? JC_UNSET : count));
}

static const char *read_format(struct jc_settings *settings, const struct jc_use *use)
{
    return jc_format_hint(settings->reading->arena, settings->reading->release, use);
}

static const char *read_requeue(struct jc_settings *settings, const struct jc_use *use)
{
    if (jc_settings_since(settings, 2605) && use->value && *use->value &&
        !jc_sbatch_is_one_of(use->value, "expedite"))
        return "Write just --requeue, or --requeue=expedite.";
    return read_flag(settings, use);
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

/* A flag has a value only if it comes from a variable, and that value may turn it off. */
static bool turns_flag_off(const struct jc_use *use)
{
    return use->option->value == JC_VALUE_NONE && use->value && !jc_sbatch_is_on(use->value);
}

/* A #PBS line's accelerators and proc= add to an earlier --gres or --constraint, and do not replace
 * it. */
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
    settings->previewed[option->id] = NULL;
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
            jc_settings_clear(settings, field);
    }
}
