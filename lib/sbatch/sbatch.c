/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the script, then #BSUB or #PBS lines, the environment and the command line, once for each
 * heterogeneous part (process_options_second_pass, 22.05 to 26.05). */
#include "lib/sbatch/sbatch.h"

#include <string.h>

#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"

/* The uses that one origin gave, as indices into the submission's. */
struct range {
    size_t first;
    size_t end;
};

/* Where the submission's uses came from. */
struct origins {
    struct range script;
    struct range every_part; /* translated lines and variables */
    struct range command_line;
    size_t last_section; /* of the command line */
};

/* A lone ":" separates the parts of a heterogeneous job. */
static struct jc_words command_line_words(struct jc_reading *reading, size_t *last_section)
{
    struct jc_strings arguments = reading->invocation->arguments;
    struct jc_words words = {0};
    JC_EACH (argument, arguments.items, arguments.count) {
        if (jc_equal(*argument, ":"))
            ++*last_section;
        else
            *JC_APPEND(reading->arena, words.items, words.count) = (struct jc_word){
                *argument, {.origin = JC_FROM_COMMAND_LINE, .typed = *argument}, *last_section};
    }
    return words;
}

static void find_wrap(struct jc_reading *reading)
{
    struct jc_submission *submission = reading->submission;
    const struct jc_file *script = reading->invocation->script;
    JC_EACH (use, submission->uses, submission->use_count) {
        if (use->option->id != JC_OPTION_WRAP || use->span.origin != JC_FROM_COMMAND_LINE)
            continue;
        submission->wrap = use->value;
        if (script)
            jc_reading_conflict(reading, use, NULL, "--wrap cannot be given with a script.",
                                "Keep one of them.");
    }
}

/* Applies the uses of one part, which are the first in `range`, and returns where they end. */
static size_t apply_part(struct jc_settings *settings, struct range range, size_t part)
{
    const struct jc_use *uses = settings->reading->submission->uses;
    for (; range.first < range.end && uses[range.first].part == part; range.first++)
        jc_settings_apply(settings, &uses[range.first]);
    return range.first;
}

/* sbatch sets SLURM_HINT to a part's --hint (verify_hint). That variable then overrides the
 * directives of later parts. */
static void inherit_hint(struct jc_settings *settings)
{
    struct jc_reading *reading = settings->reading;
    if (!settings->hint || !jc_settings_are_for(settings, JC_SBATCH) ||
        jc_reading_variable(reading, "SBATCH_HINT"))
        return;
    struct jc_use *use = JC_NEW(reading->arena, struct jc_use);
    *use = *settings->hint;
    use->span = (struct jc_span){.origin = JC_FROM_ENVIRONMENT,
                                 .typed = jc_format(reading->arena, "SLURM_HINT=%s", use->value)};
    jc_settings_apply(settings, use);
}

static const struct jc_use *find_use(const struct jc_submission *submission, size_t first,
                                     enum jc_option_id id)
{
    for (size_t i = first; i < submission->use_count; i++)
        if (submission->uses[i].option->id == id)
            return &submission->uses[i];
    return NULL;
}

/* An --external job runs outside Slurm, so it cannot have a script. sbatch checks this only if the
 * option is on its command line (process_options_first_pass, 26.05). */
static void check_external(struct jc_reading *reading, struct range command_line)
{
    bool minds_wrap = reading->release >= 2605;
    const struct jc_file *script = reading->invocation->script;
    const struct jc_use *use = find_use(reading->submission, command_line.first,
                                        minds_wrap ? JC_OPTION_EXTERNAL_2605 : JC_OPTION_EXTERNAL);
    if (use && !(minds_wrap && use->part) &&
        ((script && !jc_equal(script->path, "-")) || (minds_wrap && reading->submission->wrap)))
        jc_reading_conflict(reading, use, NULL,
                            "--external cannot be given with a script or --wrap.",
                            "Keep one of them.");
}

/* sbatch first reads its whole command line (process_options_first_pass), so an option that carries
 * over between parts also reaches the parts before it. A --mem that reaches the first part in this
 * way is dropped if that part has --mem-per-cpu or --mem-per-gpu. */
static void apply_in_advance(struct jc_settings *settings, struct range command_line)
{
    const struct jc_submission *submission = settings->reading->submission;
    bool has_other_memory = false;
    JC_EACH (use, submission->uses, submission->use_count)
        has_other_memory |=
            use->part == 0 && jc_use_is_typed(use) &&
            (use->option->id == JC_OPTION_MEM_PER_CPU || use->option->id == JC_OPTION_MEM_PER_GPU);
    for (size_t i = command_line.first; i < command_line.end; i++)
        if (submission->uses[i].option->id != JC_OPTION_MEM || !has_other_memory)
            jc_settings_apply(settings, &submission->uses[i]);
    memcpy(settings->previewed, settings->last, sizeof settings->last);
}

/* --ignore-pbs may be on the command line, whose uses must come after the translated ones. So this
 * matches the command line into a temporary submission. */
static bool reads_foreign_directives(struct jc_reading reading, struct jc_words command_line)
{
    const struct jc_use *directive = find_use(reading.submission, 0, JC_OPTION_IGNORE_PBS);
    const char *variable = jc_reading_variable(&reading, "SBATCH_IGNORE_PBS");
    if (!reading.invocation->script || (directive && directive->part == 0) ||
        (variable && jc_sbatch_is_on(variable)))
        return false;
    reading.submission = JC_NEW(reading.arena, struct jc_submission);
    jc_match_options(&reading, command_line);
    return !find_use(reading.submission, 0, JC_OPTION_IGNORE_PBS);
}

/* A value may carry over to every part, and is then judged and shown once for each. */
static void check_repeated_values(struct jc_reading *reading)
{
    const struct jc_submission *submission = reading->submission;
    JC_EACH (use, submission->uses, submission->use_count)
        jc_reading_limit(reading,
                         !use->value ||
                             strlen(use->value) <= JC_SCRIPT_MAX_BYTES / submission->part_count,
                         "16 MiB for a value in all its heterogeneous parts");
}

static struct origins read_uses(struct jc_reading *reading)
{
    const struct jc_file *script = reading->invocation->script;
    const struct jc_submission *submission = reading->submission;
    struct origins origins = {0};
    if (script) {
        jc_reading_limit(reading, script->length <= JC_SCRIPT_MAX_BYTES, "16 MiB");
        jc_match_options(reading, jc_read_script(reading));
    }
    origins.script.end = origins.every_part.first = submission->use_count;
    struct jc_words arguments = command_line_words(reading, &origins.last_section);
    if (reads_foreign_directives(*reading, arguments))
        jc_read_foreign_directives(reading);
    jc_reading_limit(reading, submission->use_count - origins.script.end <= JC_MAX_TRANSLATED,
                     "1000 options in #PBS or #BSUB lines");
    jc_read_environment(reading);
    origins.every_part.end = origins.command_line.first = submission->use_count;
    jc_match_options(reading, arguments);
    origins.command_line.end = submission->use_count;
    return origins;
}

static void make_parts(struct jc_reading *reading, size_t last_section)
{
    struct jc_submission *submission = reading->submission;
    size_t directives = submission->directive_count;
    size_t last_part = directives ? submission->directives[directives - 1].part : 0;
    submission->part_count = 1 + (last_part > last_section ? last_part : last_section);
    jc_reading_limit(reading, submission->part_count <= JC_MAX_PARTS, "1024 heterogeneous parts");
    check_repeated_values(reading);
    submission->parts = JC_NEW_ARRAY(reading->arena, struct jc_part, submission->part_count);
}

static void fill_parts(struct jc_reading *reading, struct origins origins)
{
    struct jc_settings settings = {.reading = reading, .part.request = jc_empty_request};
    bool reads_twice = origins.last_section && jc_settings_are_for(&settings, JC_SBATCH);
    if (reads_twice)
        apply_in_advance(&settings, origins.command_line);
    for (size_t part = 0; part < reading->submission->part_count; part++) {
        if (part > 0 || reads_twice)
            jc_settings_next_part(&settings);
        origins.script.first = apply_part(&settings, origins.script, part);
        apply_part(&settings, origins.every_part, 0);
        inherit_hint(&settings);
        /* The command line's last section also applies to each later part of the script. */
        if (part < origins.last_section)
            origins.command_line.first = apply_part(&settings, origins.command_line, part);
        else
            apply_part(&settings, origins.command_line, origins.last_section);

        struct jc_settings derived = settings;
        jc_derive(&derived);
        reading->submission->parts[part] = derived.part;
        settings.hint = derived.hint;
        /* A later part inherits these as full paths, whatever its own --chdir (_opt_verify). */
        JC_EACH_FIELD (field, JC_FILE_FIELDS & jc_request_given(&derived.part.request))
            jc_request_set(&settings.part.request, field,
                           jc_request_get(&derived.part.request, field));
    }
}

const struct jc_submission *jc_sbatch_read(struct jc_arena *arena,
                                           const struct jc_invocation *invocation)
{
    struct jc_submission *submission = JC_NEW(arena, struct jc_submission);
    struct jc_reading reading = {arena, invocation, invocation->dialect->release, submission, NULL};
    struct origins origins = read_uses(&reading);
    find_wrap(&reading);
    check_external(&reading, origins.command_line);
    jc_reading_exclude(&reading, find_use(submission, origins.command_line.first, JC_OPTION_QUIET),
                       find_use(submission, origins.command_line.first, JC_OPTION_VERBOSE));
    make_parts(&reading, origins.last_section);
    fill_parts(&reading, origins);
    jc_reading_sort_problems(&reading);
    jc_diagnose(&reading);
    return submission;
}

size_t jc_sbatch_find_script(struct jc_arena *arena, const struct jc_invocation *invocation)
{
    struct jc_submission submission = {0};
    struct jc_reading reading = {arena, invocation, invocation->dialect->release, &submission,
                                 .ends_at_script = true};
    size_t sections = 0;
    size_t index = 0;
    jc_match_options(&reading, command_line_words(&reading, &sections));
    while (index < invocation->arguments.count &&
           invocation->arguments.items[index] != submission.command)
        index++;
    return index;
}
