/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/sbatch/diagnose.h"

#include <string.h>

/* Nobody types a longer line, and the bound keeps the time linear. */
enum {
    LONGEST_TEXT = 4096
};

/* The first that applies is taken. */
static jc_diagnosis *const diagnoses[] = {
    jc_diagnose_invisible, jc_diagnose_curly_quotes, jc_diagnose_dash,     jc_diagnose_dash_count,
    jc_diagnose_equals,    jc_diagnose_name,         jc_diagnose_quantity, jc_diagnose_split_value,
};

/* Problems after which an option that was typed has not been read. */
static const char *const unread[] = {"stray-word", "unknown-option", "ambiguous-option",
                                     "invalid-value", "unexpected-value"};

static bool is_unread(const struct jc_finding *problem)
{
    if (problem->translated)
        return false;
    return jc_strings_contain((struct jc_strings){(const char **)unread, JC_COUNT(unread)},
                              problem->id);
}

struct jc_span jc_span_inside(struct jc_span origin, const char *text, size_t offset, size_t length)
{
    origin.start += offset;
    origin.end = origin.start + length;
    origin.column += jc_count_characters(text, offset);
    origin.width = jc_count_characters(text + offset, length);
    return origin;
}

static struct jc_span span_of(const struct jc_symptom *symptom, const char *start, const char *end)
{
    return jc_span_inside(symptom->origin, symptom->text, (size_t)(start - symptom->text),
                          (size_t)(end - start));
}

bool jc_symptom_explain(struct jc_symptom *symptom, const char *message, const char *hint)
{
    if (message)
        symptom->problem->message = message;
    symptom->problem->hint = hint;
    return true;
}

void jc_symptom_point(struct jc_symptom *symptom, const char *start, const char *end)
{
    if (symptom->origin.origin == JC_FROM_SCRIPT)
        symptom->problem->span = span_of(symptom, start, end);
}

void jc_symptom_repair(struct jc_symptom *symptom, const char *start, const char *end,
                       const char *replacement)
{
    if (symptom->origin.origin != JC_FROM_SCRIPT)
        return;
    symptom->problem->replaced = span_of(symptom, start, end);
    symptom->problem->replacement = replacement;
}

const struct jc_option *jc_symptom_option(const struct jc_symptom *symptom, const char *name,
                                          size_t length)
{
    const char *whole = jc_copy_bytes(symptom->arena, name, length);
    struct jc_option_matches matches = jc_dialect_find(symptom->dialect, whole);
    return matches.count && jc_equal(matches.items->name, whole) ? matches.items : NULL;
}

/* The script's last option that starts at or before `offset`. */
static const struct jc_use *use_before(const struct jc_submission *submission, size_t offset)
{
    size_t low = 0;
    for (size_t high = submission->use_count; low < high;) {
        size_t middle = (low + high) / 2;
        const struct jc_span *span = &submission->uses[middle].span;
        if (span->origin == JC_FROM_SCRIPT && span->start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &submission->uses[low - 1] : NULL;
}

static bool belongs_to(const struct jc_finding *problem, const struct jc_use *use,
                       const char *bytes)
{
    if (!use || use->span.line != problem->span.line)
        return false;
    if (jc_equal(problem->id, "invalid-value"))
        return use->span.start == problem->span.start;
    return jc_equal(problem->id, "stray-word") &&
           use->span.end + strspn(bytes + use->span.end, JC_BLANKS) == problem->span.start;
}

static bool take_text(struct jc_symptom *symptom, const char *bytes)
{
    struct jc_span span = symptom->problem->span;
    symptom->origin = symptom->use ? symptom->use->span : span;

    const char *start = bytes + symptom->origin.start;
    size_t length = strnlen(start, LONGEST_TEXT);
    const char *newline = memchr(start, '\n', length);
    length = newline ? (size_t)(newline - start) : length;
    if (length == LONGEST_TEXT || span.end > symptom->origin.start + length)
        return false;
    symptom->text = jc_copy_bytes(symptom->arena, start, length);
    symptom->word = symptom->text + (span.start - symptom->origin.start);
    symptom->word_end = symptom->word + (span.end - span.start);
    return true;
}

static bool examine_script(const struct jc_reading *reading, struct jc_symptom *symptom)
{
    const char *bytes = reading->invocation->script->bytes;
    const struct jc_use *use = use_before(reading->submission, symptom->problem->span.start);
    symptom->use = belongs_to(symptom->problem, use, bytes) ? use : NULL;
    return take_text(symptom, bytes);
}

/* An option that lacks its value takes the next directive's option as one. That option's own value
 * is then a stray word, so the hint points back at the first option. */
static void blame_bare_option(const struct jc_reading *reading, struct jc_finding *problem)
{
    if (problem->span.origin != JC_FROM_SCRIPT || !jc_equal(problem->id, "stray-word"))
        return;
    const struct jc_use *use = use_before(reading->submission, problem->span.start);
    if (!use || !use->value || use->value[0] != '-' || use->span.line == problem->span.line)
        return;
    const char *bytes = reading->invocation->script->bytes;
    size_t end = problem->span.start;
    while (end > use->span.end && jc_is_space(bytes[end - 1]))
        end--;
    size_t length = strlen(use->value);
    if (end < use->span.end + length || memcmp(bytes + end - length, use->value, length) != 0)
        return;
    problem->hint =
        jc_format(reading->arena, "Give --%s on line %d a value: it has taken %s as one.",
                  use->option->name, use->span.line, jc_excerpt(reading->arena, use->value));
}

static bool examine_command_line(const struct jc_reading *reading, struct jc_symptom *symptom)
{
    symptom->origin = symptom->problem->span;
    JC_EACH (use, reading->submission->uses, reading->submission->use_count)
        if (use->span.typed == symptom->origin.typed)
            symptom->use = use;
    symptom->text = symptom->word = symptom->origin.typed;
    symptom->word_end = symptom->word + strlen(symptom->word);
    return symptom->word_end - symptom->word < LONGEST_TEXT;
}

/* Returns the offset in the script up to which later problems have the same cause. */
static size_t diagnose_word(struct jc_reading *reading, struct jc_finding *problem)
{
    struct jc_symptom symptom = {reading->arena, reading->invocation->dialect, .problem = problem};
    bool in_script = problem->span.origin == JC_FROM_SCRIPT;
    if (in_script ? !examine_script(reading, &symptom)
                  : problem->span.origin != JC_FROM_COMMAND_LINE || !problem->span.typed ||
                        !examine_command_line(reading, &symptom))
        return 0;
    JC_EACH (diagnosis, diagnoses, JC_COUNT(diagnoses))
        if ((*diagnosis)(&symptom))
            break;
    if (!in_script || !symptom.explained)
        return 0;
    return symptom.origin.start + (size_t)(symptom.explained - symptom.text);
}

void jc_diagnose(struct jc_reading *reading)
{
    struct jc_submission *submission = reading->submission;
    bool any_unread = false;
    JC_EACH (problem, submission->problems, submission->problem_count)
        any_unread |= is_unread(problem);

    size_t kept = 0;
    size_t explained = 0;
    JC_EACH (problem, submission->problems, submission->problem_count) {
        /* The option that seems to be missing may be the one that could not be read. */
        if (any_unread && jc_equal(problem->id, "missing-option"))
            continue;
        if (!is_unread(problem)) {
            if (jc_diagnose_file(reading, problem)) {
                submission->problems[0] = *problem;
                kept = 1;
                break;
            }
        } else if (problem->span.origin != JC_FROM_SCRIPT || problem->span.start >= explained) {
            blame_bare_option(reading, problem);
            explained = diagnose_word(reading, problem);
        } else {
            continue;
        }
        submission->problems[kept++] = *problem;
    }
    submission->problem_count = kept;
}

static bool is_refused(const struct jc_submission *submission, const struct jc_use *use)
{
    JC_EACH (problem, submission->problems, submission->problem_count)
        if (problem->span.line == use->span.line)
            return true;
    return false;
}

static bool is_suspect(const struct jc_use *use)
{
    if (use->span.origin != JC_FROM_SCRIPT || !use->value)
        return false;
    const char *c = use->value;
    while (*c && (unsigned char)*c < 0x80)
        c++;
    return *c || use->value[0] == '=';
}

/* Inside a name or a comment, a no-break space or a joiner may be there on purpose. */
static bool has_stray_invisible(const struct jc_use *use)
{
    const char *start = use->value;
    while (*start && !jc_invisible_size(start))
        start++;
    const char *end = start;
    while (jc_invisible_size(end))
        end += jc_invisible_size(end);
    return *start && (*end == '-' || (!jc_takes_prose(use) && (start == use->value || !*end)));
}

struct jc_findings jc_sbatch_doubts(struct jc_arena *arena, const struct jc_invocation *invocation,
                                    const struct jc_submission *submission)
{
    struct jc_findings doubts = {0};
    size_t examined = 0;
    JC_EACH (use, submission->uses, submission->use_count) {
        if (!is_suspect(use) || examined++ >= JC_MAX_PROBLEMS || is_refused(submission, use))
            continue;
        struct jc_finding problem = {.span = use->span};
        struct jc_symptom symptom = {arena, invocation->dialect, &problem, .use = use};
        if (take_text(&symptom, invocation->script->bytes) &&
            ((has_stray_invisible(use) && jc_diagnose_invisible(&symptom)) ||
             (!jc_takes_prose(use) && jc_diagnose_curly_quotes(&symptom)) ||
             jc_diagnose_equals(&symptom)))
            *JC_APPEND(arena, doubts.items, doubts.count) = problem;
    }
    return doubts;
}
