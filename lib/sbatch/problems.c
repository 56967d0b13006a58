/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The list of reasons why sbatch would refuse a job. */
#include <string.h>

#include "lib/sbatch/reading.h"

static bool comes_before(const struct jc_span *a, const struct jc_span *b)
{
    return a->origin != b->origin ? a->origin < b->origin : a->start < b->start;
}

static const char *describe_use(struct jc_arena *arena, const struct jc_use *use)
{
    const char *name = use->option->name;
    if (use->span.origin == JC_FROM_SCRIPT)
        return jc_format(arena, "--%s (line %d)", name, use->span.line);
    if (use->span.origin == JC_FROM_COMMAND_LINE)
        return jc_format(arena, "--%s (on the command line)", name);
    return jc_copy_bytes(arena, use->span.typed, strcspn(use->span.typed, "="));
}

void jc_reading_report(struct jc_reading *reading, struct jc_finding problem)
{
    struct jc_submission *submission = reading->submission;
    if (submission->problem_count == JC_MAX_PROBLEMS)
        return;
    /* An option may apply to several heterogeneous parts. */
    JC_EACH (earlier, submission->problems, submission->problem_count)
        if (earlier->span.origin == problem.span.origin &&
            earlier->span.start == problem.span.start &&
            jc_equal(earlier->message, problem.message))
            return;
    *JC_APPEND(reading->arena, submission->problems, submission->problem_count) = problem;
}

void jc_reading_conflict(struct jc_reading *reading, const struct jc_use *a, const struct jc_use *b,
                         const char *message, const char *hint)
{
    const struct jc_use *later = !a || (b && comes_before(&a->span, &b->span)) ? b : a;
    jc_reading_report(reading, (struct jc_finding){
                                   .id = "conflicting-options",
                                   .message = message,
                                   .hint = hint,
                                   .span = later ? later->span : (struct jc_span){0},
                               });
}

void jc_reading_exclude(struct jc_reading *reading, const struct jc_use *a, const struct jc_use *b)
{
    struct jc_arena *arena = reading->arena;
    if (a && b)
        jc_reading_conflict(reading, a, b,
                            jc_format(arena, "%s and %s exclude each other.",
                                      describe_use(arena, a), describe_use(arena, b)),
                            "Keep one of them.");
}

void jc_reading_missing(struct jc_reading *reading, const struct jc_use *use, const char *message,
                        const char *hint)
{
    jc_reading_report(
        reading, (struct jc_finding){
                     .id = "missing-option", .message = message, .hint = hint, .span = use->span});
}

void jc_reading_bad_value(struct jc_reading *reading, const struct jc_use *use, const char *hint)
{
    if (reading->submission->problem_count == JC_MAX_PROBLEMS)
        return;
    const char *message = jc_format(reading->arena, "'%s' is not a valid value for --%s.",
                                    jc_excerpt(reading->arena, use->value), use->option->name);
    jc_reading_report(reading, (struct jc_finding){.id = "invalid-value",
                                                   .message = message,
                                                   .hint = hint,
                                                   .span = use->span,
                                                   .translated = use->translated});
}

void jc_reading_limit(struct jc_reading *reading, bool within, const char *limit)
{
    const struct jc_file *script = reading->invocation->script;
    if (!within)
        jc_fail(reading->arena, (struct jc_position){.file = script ? script->path : NULL},
                "cannot be checked: it is over the limit of %s", limit);
}

/* An insertion sort, because it is stable and the list is short. */
void jc_reading_sort_problems(struct jc_reading *reading)
{
    struct jc_finding *problems = reading->submission->problems;
    for (size_t i = 1; i < reading->submission->problem_count; i++) {
        struct jc_finding moved = problems[i];
        size_t place = i;
        for (; place > 0 && comes_before(&moved.span, &problems[place - 1].span); place--)
            problems[place] = problems[place - 1];
        problems[place] = moved;
    }
}
