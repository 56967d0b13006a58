/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Values that sbatch accepts, and that mean something else than they seem to. */
#include <inttypes.h>
#include <string.h>

#include "lib/advice/mistakes.h"
#include "lib/base/units.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/array.h"

/* Whether FIRST:SECOND looks like hours and minutes. Nobody means 24:00 or 47:59 as minutes and
 * seconds, but many do ask for 10, 12, 30 or 60 minutes. */
static bool seems_hours(int64_t first, int64_t second)
{
    int64_t rounded = second == 59 ? jc_add(first, 1) : first;
    return (second == 0 || second == 59) && rounded >= 24 && rounded % 12 == 0 && rounded % 60 != 0;
}

static void check_minutes(struct jc_advice_ctx *ctx, const struct jc_use *use)
{
    struct jc_arena *arena = ctx->arena;
    const char *text = use->value;
    int64_t first = 0;
    int64_t second = 0;
    int64_t minutes = 0;
    if (use->option->id != JC_OPTION_TIME || !jc_scan_number(&text, &first) || *text != ':' ||
        !jc_parse_number(text + 1, &second) || !seems_hours(first, second) ||
        !jc_sbatch_minutes(use->value, &minutes))
        return;
    const char *value = jc_excerpt(arena, use->value);
    jc_say_at(ctx, use->span,
              jc_format(arena, "Slurm reads %s as minutes and seconds: the job gets %s.", value,
                        jc_counted(arena, minutes, "minute")),
              jc_format(arena, "Write --time=%s:00 for hours, or --time=%" PRId64 " for minutes.",
                        value, minutes));
}

static bool may_run_for_ever(struct jc_advice_ctx *ctx)
{
    const struct jc_cluster *cluster = ctx->job->cluster;
    if (!cluster)
        return false;
    struct jc_strings names = jc_split(ctx->arena, ctx->request->partition, ",");
    JC_EACH (name, names.items, names.count) {
        const struct jc_partition *partition = jc_cluster_partition(cluster, *name);
        if (partition && partition->max_time == JC_UNLIMITED)
            return true;
    }
    return !names.count && cluster->default_partition &&
           cluster->default_partition->max_time == JC_UNLIMITED;
}

static void check_zero(struct jc_advice_ctx *ctx)
{
    const struct jc_use *use = jc_last_use(ctx, JC_OPTION_TIME);
    if (!use || !use->value || use->value[0] != '0' || use->value[strspn(use->value, "0:-")] ||
        may_run_for_ever(ctx))
        return;
    jc_say_at(ctx, use->span,
              "Slurm reads a time of 0 as no limit, so the job never starts in a partition that "
              "has one.",
              "Give the time that the job needs, such as --time=01:00:00.");
}

static void check_memory(struct jc_advice_ctx *ctx, const struct jc_use *use)
{
    struct jc_arena *arena = ctx->arena;
    int64_t size = 0;
    /* A few MiB for each CPU do suit a small program. 0 is all of a node's memory. */
    if ((use->option->id != JC_OPTION_MEM && use->option->id != JC_OPTION_MEM_PER_GPU) ||
        !jc_parse_number(use->value, &size) || size == 0 || size >= 100)
        return;
    const char *name = use->option->name;
    jc_say_at(ctx, use->span,
              jc_format(arena, "With no unit, Slurm reads --%s=%" PRId64 " as %s.", name, size,
                        jc_describe_size(arena, size)),
              jc_format(arena, "Write --%s=%" PRId64 "G for GiB, or %" PRId64 "M if MiB is right.",
                        name, size, size));
}

static void check_comma(struct jc_advice_ctx *ctx, const struct jc_use *use)
{
    struct jc_arena *arena = ctx->arena;
    if (use->option->id != JC_OPTION_CONSTRAINT || !strchr(use->value, ','))
        return;
    struct jc_strings terms = jc_split(arena, use->value, ",");
    if (terms.count < 2)
        return;
    jc_say_at(ctx, use->span,
              jc_format(arena, "In a constraint a comma means AND: each node must have %s.",
                        jc_excerpt(arena, jc_join_words(arena, terms, "and"))),
              jc_format(arena, "Write --constraint='%s' for any one of them, or '%s' for all.",
                        jc_excerpt(arena, jc_join(arena, terms, "|")),
                        jc_excerpt(arena, jc_join(arena, terms, "&"))));
}

/* Each task of an array has an index, %a, and a job id, %j or %J, of its own. */
static bool differs_by_task(const char *name)
{
    while ((name = strchr(name, '%'))) {
        name += 1 + strspn(name + 1, "0123456789");
        if (*name && strchr("ajJ", *name))
            return true;
        name += *name != '\0';
    }
    return false;
}

static const char *name_for_each_task(struct jc_arena *arena, const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!dot || dot == name || strchr(dot, '/'))
        dot = name + strlen(name);
    return jc_format(arena, "%.*s_%%a%s", (int)(dot - name), name, dot);
}

static bool is_shared(const struct jc_use *file)
{
    /* A name with a variable has its own advice. */
    return file && file->value && *file->value && !differs_by_task(file->value) &&
           !jc_starts_with(file->value, "/dev/") && !jc_sbatch_is_one_of(file->value, "none") &&
           !strchr(file->value, '$');
}

static void check_shared(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    struct jc_array array;
    if (!ctx->request->array || jc_array_parse(arena, ctx->request->array, &array) ||
        array.size < 2)
        return;
    const struct jc_use *mode = jc_last_use(ctx, JC_OPTION_OPEN_MODE);
    if (mode && mode->value && strspn(mode->value, "aA"))
        return;
    const struct jc_use *files[] = {jc_last_use(ctx, JC_OPTION_OUTPUT),
                                    jc_last_use(ctx, JC_OPTION_ERROR)};
    JC_EACH (file, files, JC_COUNT(files)) {
        if (!is_shared(*file))
            continue;
        jc_say_at(ctx, (*file)->span,
                  jc_format(arena,
                            "All %" PRId64 " tasks of the array write to %s, over each other.",
                            array.size, jc_excerpt(arena, (*file)->value)),
                  jc_format(arena, "Write --%s=%s: %%a is the task's index.", (*file)->option->name,
                            jc_excerpt(arena, name_for_each_task(arena, (*file)->value))));
    }
}

static bool is_enclosed(const char *text, const char *open, const char *close)
{
    const char *start = strstr(text, open);
    return start && strstr(start, close);
}

/* Matches whole words only, so that a name such as Youri is not taken for "your". */
static bool has_template_word(struct jc_arena *arena, const char *value)
{
    struct jc_strings words = jc_split(arena, value, " _-.@/[]");
    JC_EACH (word, words.items, words.count) {
        if (jc_sbatch_is_one_of(*word, "your youremail yourmail youraddress yourname yournetid "
                                       "yourusername youraccount yourproject yourpartition "
                                       "myemail changeme replaceme fixme placeholder xxx xxxx "
                                       "xxxxx xxxxxx"))
            return true;
    }
    return false;
}

static bool is_template_address(struct jc_arena *arena, const char *address)
{
    const char *at = strchr(address, '@');
    size_t length = at ? (size_t)(at - address) : strlen(address);
    return jc_sbatch_is_one_of(jc_copy_bytes(arena, address, length),
                               "you username uniqname netid email email_address first.last "
                               "firstname.lastname name.surname") ||
           (at && jc_sbatch_is_one_of(at + 1,
                                      "example.com example.org example.edu domain.com domain.tld"));
}

static bool is_placeholder(struct jc_arena *arena, const struct jc_use *use)
{
    enum jc_option_id id = use->option->id;
    if (id == JC_OPTION_COMMENT || id == JC_OPTION_WRAP || id == JC_OPTION_EXPORT ||
        id == JC_OPTION_EXTRA || id == JC_OPTION_SITE)
        return false;
    if (is_enclosed(use->value, "<", ">") || is_enclosed(use->value, "{{", "}}") ||
        jc_starts_with(use->value, "/path/to/"))
        return true;
    if (id == JC_OPTION_MAIL_USER && is_template_address(arena, use->value))
        return true;
    return (id == JC_OPTION_MAIL_USER || id == JC_OPTION_ACCOUNT || id == JC_OPTION_PARTITION ||
            id == JC_OPTION_QOS || id == JC_OPTION_RESERVATION) &&
           (use->value[0] == '[' || use->value[0] == '<' || has_template_word(arena, use->value));
}

static void check_placeholder(struct jc_advice_ctx *ctx, const struct jc_use *use)
{
    struct jc_arena *arena = ctx->arena;
    if (!is_placeholder(arena, use))
        return;
    jc_say_at(ctx, use->span,
              jc_format(arena, "'%s' looks like a template's blank, and Slurm takes it as it is.",
                        jc_excerpt(arena, use->value)),
              jc_format(arena, "Fill in your own value for --%s, or remove the option.",
                        use->option->name));
}

const struct jc_advisor jc_time_in_minutes = {
    .id = "time-in-minutes",
    .level = JC_WARNING,
    .summary = "A time such as 24:00 is minutes and seconds, not hours and minutes.",
    .explanation = "Slurm reads a time as M, M:S, H:M:S, D-H, D-H:M or D-H:M:S, so --time=24:00 "
                   "ends the job after 24 minutes. Write 24:00:00 or 1-0 for a day. Only values "
                   "that look like hours draw the warning: 24:00, 48:00 and 71:59, but not 10:00.",
    .whole_script = true,
    .inspect = check_minutes,
};

const struct jc_advisor jc_time_zero = {
    .id = "time-zero",
    .level = JC_WARNING,
    .summary = "A time of 0 asks for no limit at all.",
    .explanation = "--time=0 is neither the default nor the partition's maximum: it asks to run "
                   "for ever. In a partition with a time limit, the job waits and never starts. "
                   "Give the time that it needs, or write --time=UNLIMITED if you mean that.",
    .whole_script = true,
    .check = check_zero,
};

const struct jc_advisor jc_tiny_memory = {
    .id = "tiny-memory",
    .level = JC_WARNING,
    .summary = "A small amount of memory has no unit, so it is in MiB.",
    .explanation = "Memory with no unit is in MiB, so --mem=48 gives 48 MiB and the job is killed "
                   "when it uses more. Write 48G. Numbers from 100 up are taken to be meant.",
    .whole_script = true,
    .inspect = check_memory,
};

const struct jc_advisor jc_constraint_comma = {
    .id = "constraint-comma",
    .level = JC_WARNING,
    .summary = "A comma in --constraint means AND, not OR.",
    .explanation = "--partition=a,b takes either partition, but --constraint=a,b takes only nodes "
                   "that have both features. Write 'a|b' for either, or 'a&b' for both.",
    .whole_script = true,
    .inspect = check_comma,
};

const struct jc_advisor jc_shared_output = {
    .id = "shared-output",
    .level = JC_WARNING,
    .summary = "All tasks of an array write to one file.",
    .explanation = "Each task of an array opens the output file anew, and empties it. Put %a, the "
                   "task's index, or %j in the name; %A is the same for all tasks. To collect all "
                   "output in one file, add --open-mode=append.",
    .whole_script = true,
    .check = check_shared,
};

const struct jc_advisor jc_placeholder = {
    .id = "placeholder",
    .level = JC_WARNING,
    .summary = "A template's blank was not filled in.",
    .explanation = "A value such as YOUR_EMAIL or <project> comes from an example, and Slurm takes "
                   "it as it is: mail goes nowhere, or the job is refused for its account. Fill in "
                   "your own value, or remove the option.",
    .whole_script = true,
    .inspect = check_placeholder,
};
