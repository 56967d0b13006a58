#include "lib/sbatch/sbatch.h"

#include <string.h>

#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"

/* The uses that one origin gave, as indices into the submission's. */
struct range {
    size_t first;
    size_t end;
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

/* sbatch leaves a part's --hint in SLURM_HINT, where it beats the directives of later parts. */
static void inherit_hint(struct jc_settings *settings)
{
    struct jc_reading *reading = settings->reading;
    if (!settings->hint || reading->invocation->dialect->client != JC_SBATCH ||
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

/* sbatch first reads its whole command line, so what carries over also reaches earlier parts.
 * There, --mem gives way to a part's own kind of memory. */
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
}

/* The command line's uses come after the translated ones, so here they are matched aside. */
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

const struct jc_submission *jc_sbatch_read(struct jc_arena *arena,
                                           const struct jc_invocation *invocation)
{
    struct jc_submission *submission = JC_NEW(arena, struct jc_submission);
    struct jc_reading reading = {arena, invocation, invocation->dialect->release, submission};
    if (invocation->script) {
        jc_reading_limit(&reading, invocation->script->length <= JC_SCRIPT_MAX_BYTES, "16 MiB");
        jc_match_options(&reading, jc_read_script(&reading));
    }
    struct range script = {0, submission->use_count};
    size_t last_section = 0;
    struct jc_words arguments = command_line_words(&reading, &last_section);
    if (reads_foreign_directives(reading, arguments))
        jc_read_foreign_directives(&reading);
    jc_reading_limit(&reading, submission->use_count - script.end <= JC_MAX_TRANSLATED,
                     "1000 options in #PBS or #BSUB lines");
    jc_read_environment(&reading);
    struct range every_part = {script.end, submission->use_count};
    jc_match_options(&reading, arguments);
    struct range command_line = {every_part.end, submission->use_count};
    find_wrap(&reading);
    jc_reading_exclude(&reading, find_use(submission, command_line.first, JC_OPTION_QUIET),
                       find_use(submission, command_line.first, JC_OPTION_VERBOSE));

    size_t directives = submission->directive_count;
    size_t last_part = directives ? submission->directives[directives - 1].part : 0;
    submission->part_count = 1 + (last_part > last_section ? last_part : last_section);
    jc_reading_limit(&reading, submission->part_count <= JC_MAX_PARTS, "1024 heterogeneous parts");
    check_repeated_values(&reading);
    submission->parts = JC_NEW_ARRAY(arena, struct jc_part, submission->part_count);

    struct jc_settings settings = {.reading = &reading, .part.request = jc_empty_request};
    bool reads_twice = last_section && invocation->dialect->client == JC_SBATCH;
    if (reads_twice)
        apply_in_advance(&settings, command_line);
    for (size_t part = 0; part < submission->part_count; part++) {
        if (part > 0 || reads_twice)
            jc_settings_next_part(&settings);
        script.first = apply_part(&settings, script, part);
        apply_part(&settings, every_part, 0);
        inherit_hint(&settings);
        /* The command line's last section also applies to each later part of the script. */
        if (part < last_section)
            command_line.first = apply_part(&settings, command_line, part);
        else
            apply_part(&settings, command_line, last_section);

        struct jc_settings derived = settings;
        jc_derive(&derived);
        submission->parts[part] = derived.part;
        settings.hint = derived.hint;
    }
    jc_reading_sort_problems(&reading);
    jc_diagnose(&reading);
    return submission;
}
