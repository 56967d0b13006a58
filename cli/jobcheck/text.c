/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Results for people, and in one line each for editors. */
#include <string.h>

#include "cli/jobcheck/format.h"
#include "cli/jobcheck/show.h"

const char *jc_headline(struct jc_arena *arena, const struct jc_finding *finding)
{
    struct jc_buffer text = {.arena = arena};
    size_t length = strlen(finding->message);
    if (finding->part)
        jc_buffer_format(&text, "part %zu: ", finding->part);
    if (finding->span.typed)
        jc_buffer_format(&text, "%s: ", jc_excerpt(arena, finding->span.typed));
    jc_buffer_add_bytes(&text, finding->message,
                        length - (length && finding->message[length - 1] == '.'));
    return jc_buffer_text(&text);
}

static struct jc_report report_of(struct jc_arena *arena, const struct jc_result *result,
                                  const struct jc_finding *finding)
{
    return (struct jc_report){
        .level = finding->level,
        .at = {result->path, finding->span.line, finding->span.column},
        .message = jc_headline(arena, finding),
        .id = finding->id,
    };
}

static const char *line_of(const struct jc_result *result, const struct jc_span *span)
{
    if (span->origin != JC_FROM_SCRIPT)
        return NULL;
    const char *newline = memrchr(result->script.bytes, '\n', span->start);
    return newline ? newline + 1 : result->script.bytes;
}

static void print_text(struct jc_arena *arena, struct jc_output *output,
                       const struct jc_result *result)
{
    bool colour = result->finding_count && jc_wants_colour(stdout);
    JC_EACH (finding, result->findings, result->finding_count) {
        struct jc_report report = report_of(arena, result, finding);
        report.line = line_of(result, &finding->span);
        report.width = finding->span.width;
        report.hint = finding->hint;
        jc_print_report(arena, stdout, colour, &report);
    }
    if (result->help)
        printf("      = Help: %s\n", jc_printable(arena, result->help));
    if (output->show)
        jc_print_job(arena, output->checker, result);
}

static void print_gcc(struct jc_arena *arena, struct jc_output *output,
                      const struct jc_result *result)
{
    (void)output;
    JC_EACH (finding, result->findings, result->finding_count) {
        struct jc_report report = report_of(arena, result, finding);
        /* Editors pass over a line that has no position. */
        if (!report.at.line)
            report.at.line = report.at.column = 1;
        if (finding->hint)
            report.message = jc_format(arena, "%s. %s", report.message, finding->hint);
        jc_print_report(arena, stdout, false, &report);
    }
}

const struct jc_format jc_text_format = {"text", true, NULL, print_text, NULL};
const struct jc_format jc_gcc_format = {"gcc", false, NULL, print_gcc, NULL};
