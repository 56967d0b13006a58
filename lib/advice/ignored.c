/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines that look like directives, and that sbatch does not read (_opt_batch_script, 22.05 to
 * 26.05). */
#include <string.h>
#include <strings.h>

#include "lib/advice/mistakes.h"
#include "lib/base/nearest.h"

#define MARKER "#SBATCH"
#define BLANKS " \t"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

/* The option that `text` starts with, after any blanks, or NULL. */
static const struct jc_option *leading_option(struct jc_advice_ctx *ctx, const char *text)
{
    const struct jc_dialect *dialect = ctx->job->invocation->dialect;
    text += strspn(text, BLANKS);
    if (text[0] == '-' && jc_is_letter(text[1]))
        return dialect->by_letter[(unsigned char)text[1]];
    if (!jc_starts_with(text, "--"))
        return NULL;
    struct jc_option_matches matches = jc_dialect_find(
        dialect, jc_copy_bytes(ctx->arena, text + 2, strspn(text + 2, LETTERS "-")));
    return matches.count == 1 ? matches.items : NULL;
}

static void check_late(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    const struct jc_shell *shell = ctx->shell;
    size_t body = ctx->job->submission->body;
    const struct jc_shell_comment *first = NULL;
    int64_t more = 0;
    int command_line = 1;
    JC_EACH (comment, shell->comments, shell->comment_count) {
        if (comment->span.start < body || !comment->own_line ||
            !jc_starts_with(comment->text, MARKER) ||
            !leading_option(ctx, comment->text + strlen(MARKER)))
            continue;
        more += first != NULL;
        first = first ? first : comment;
    }
    if (!first)
        return;
    for (size_t i = 0; i < body; i++)
        command_line += ctx->job->invocation->script->bytes[i] == '\n';
    jc_say_at(
        ctx, first->span,
        jc_format(arena,
                  "Slurm ignores this directive%s: it stops reading at the first command, "
                  "on line %d.",
                  more ? jc_format(arena, " and %s", jc_counted(arena, more, "later one")) : "",
                  command_line),
        jc_format(arena, "Move %s above line %d.", more ? "them" : "it", command_line));
}

/* The start of a line, taken apart: "  # SBATCH" has an indent, a hash, a gap and a word. */
struct marker {
    size_t indent;
    bool hash;
    size_t gap;
    size_t word;   /* where it starts */
    size_t length; /* of all that */
};

static struct marker read_marker(const char *line)
{
    struct marker marker = {.indent = strspn(line, BLANKS)};
    marker.hash = line[marker.indent] == '#';
    marker.gap = strspn(line + marker.indent + marker.hash, BLANKS);
    marker.length = marker.word = marker.indent + marker.hash + marker.gap;
    while (jc_is_letter(line[marker.length]))
        marker.length++;
    return marker;
}

/* Whether more follows an option than its value, as in "sbatch --array=1-3 job.sh". */
static bool has_operand(struct jc_arena *arena, const char *text)
{
    struct jc_strings words =
        jc_split(arena, jc_copy_bytes(arena, text, strcspn(text, "#\n")), BLANKS "\r");
    return words.count > (words.count && strchr(words.items[0], '=') ? 1U : 2U);
}

static bool is_misspelt(const char *word)
{
    struct jc_nearest nearest = {.typed = word};
    jc_nearest_offer(&nearest, "SBATCH");
    return nearest.best && strlen(word) >= strlen("BATCH");
}

/* Why the line is not a directive although it looks like one, or NULL. */
static const char *flaw_of(struct jc_arena *arena, struct marker marker, const char *line)
{
    const char *word = jc_copy_bytes(arena, line + marker.word, marker.length - marker.word);
    if (jc_equal(word, "SBATCH")) {
        if (!marker.hash)
            return "Without its #, this is a command, and Slurm reads no directive from here on.";
        if (marker.gap)
            return "With a space after the #, Slurm reads this line as a comment.";
        return marker.indent ? "Slurm reads an indented #SBATCH as a comment." : NULL;
    }
    if (!marker.hash || marker.gap || jc_starts_with(word, "SBATCH") ||
        (strcasecmp(word, "SBATCH") == 0 ? has_operand(arena, line + marker.length)
                                         : !is_misspelt(word)))
        return NULL;
    return jc_format(arena, "Slurm reads a line that starts with #%s as a comment.", word);
}

/* If the script has valid directives too, a space after the # was probably put there to turn this
 * one off. That is worth a warning only for time, partition and size, where the job would otherwise
 * run with a default. */
static bool is_turned_off(const struct jc_advice_ctx *ctx, struct marker marker,
                          const struct jc_option *option)
{
    const jc_fields needs = JC_BIT(TIME) | JC_BIT(PARTITION) | JC_BIT(NTASKS) |
                            JC_BIT(NTASKS_PER_NODE) | JC_BIT(CPUS_PER_TASK) |
                            JC_FIELDS_IN(JC_NODES | JC_MEMORY | JC_GRES);
    return marker.gap && ctx->job->submission->directive_count &&
           (option->field == JC_NO_FIELD || !(needs & JC_FIELD_BIT(option->field)));
}

static void check_line(struct jc_advice_ctx *ctx, struct jc_span line, const bool *given)
{
    const char *text = ctx->job->invocation->script->bytes + line.start;
    if (*text == '\n' || jc_starts_with(text, MARKER))
        return;
    struct marker marker = read_marker(text);
    const struct jc_option *option = leading_option(ctx, text + marker.length);
    const char *flaw = option ? flaw_of(ctx->arena, marker, text) : NULL;
    /* If another directive gives the same option, this line is an alternative that was turned
     * off. */
    if (!flaw || (marker.hash && given[option->id]) || is_turned_off(ctx, marker, option))
        return;
    struct jc_finding problem = {
        .message = flaw,
        .hint = "Start the line with #SBATCH, or with ##SBATCH if it is meant to be off.",
        .span = jc_span_head(line, marker.length),
    };
    /* A space after the # may be there on purpose, so that case gets no repair. */
    if (!marker.gap) {
        problem.replaced = problem.span;
        problem.replacement = MARKER;
        problem.unsafe = true;
    }
    jc_advice_give(ctx, problem);
}

static void check_markers(struct jc_advice_ctx *ctx)
{
    const struct jc_file *script = ctx->job->invocation->script;
    const struct jc_submission *submission = ctx->job->submission;
    bool given[JC_OPTION_COUNT] = {0};
    if (!script)
        return;
    JC_EACH (use, submission->uses, submission->use_count)
        given[use->option->id] = true;
    struct jc_span line = {.origin = JC_FROM_SCRIPT, .line = 1, .column = 1};
    for (; line.start <= submission->body; line.line++) {
        check_line(ctx, line, given);
        const char *end = memchr(script->bytes + line.start, '\n', script->length - line.start);
        if (!end)
            return;
        line.start = (size_t)(end - script->bytes) + 1;
    }
}

static void check_line_ends(struct jc_advice_ctx *ctx)
{
    const struct jc_file *script = ctx->job->invocation->script;
    if (!script || !jc_starts_with(script->bytes, "#!"))
        return;
    size_t first = strcspn(script->bytes, "\r\n");
    size_t length = strcspn(script->bytes, "\n");
    /* sbatch itself refuses \r\n. */
    if (first == length || script->bytes[first + 1] == '\n')
        return;
    length -= script->bytes[length] == '\n' && script->bytes[length - 1] == '\r';
    char *mended = jc_copy_bytes(ctx->arena, script->bytes, length);
    for (char *end = mended; (end = strchr(end, '\r'));)
        *end = '\n';
    struct jc_span start = {.origin = JC_FROM_SCRIPT, .line = 1, .column = 1};
    jc_advice_give(ctx, (struct jc_finding){
                            .message = "The lines end in a carriage return alone, so Slurm reads "
                                       "them all as the #! line, and the job cannot start.",
                            .hint = "Convert the script with mac2unix, or tr '\\r' '\\n'.",
                            .span = jc_span_head(start, strlen("#!")),
                            .replacement = mended,
                            .replaced = jc_span_head(start, length),
                        });
}

const struct jc_advisor jc_late_directive = {
    .id = "late-directive",
    .level = JC_WARNING,
    .summary = "A directive stands below the first command, where it is ignored.",
    .explanation = "sbatch reads directives only down to the first line that is neither blank nor "
                   "a comment, even if that is just 'set -e' or an assignment. Put all of them "
                   "right below the #! line. One that is meant to be off starts with ##SBATCH.",
    .whole_script = true,
    .check = check_late,
};

const struct jc_advisor jc_not_a_directive = {
    .id = "not-a-directive",
    .level = JC_WARNING,
    .summary = "A line looks like a directive, but does not start with exactly #SBATCH.",
    .explanation = "A directive starts with #SBATCH, in capitals and in the first column. #BATCH, "
                   "#sbatch, '# SBATCH' and an indented #SBATCH are comments, and the job runs "
                   "without their options. To turn a directive off, write ##SBATCH.",
    .whole_script = true,
    .check = check_markers,
};

const struct jc_advisor jc_cr_line_ends = {
    .id = "cr-line-ends",
    .level = JC_WARNING,
    .summary = "The script's lines end in a carriage return alone.",
    .explanation = "Only a newline ends a line for sbatch and the shell. sbatch accepts such a "
                   "script, but finds no directive in it, and the node finds no interpreter of "
                   "that name. Save it with Unix line ends.",
    .whole_script = true,
    .check = check_line_ends,
};
