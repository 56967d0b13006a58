/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Results for people, and in one line each for editors. */
#include <string.h>

#include "cli/jobcheck/format.h"
#include "cli/jobcheck/show.h"

const char *jc_headline(struct jc_arena *arena, const struct jc_remark *remark)
{
    struct jc_buffer text = {.arena = arena};
    size_t length = strlen(remark->message);
    if (remark->part)
        jc_buffer_format(&text, "part %zu: ", remark->part);
    if (remark->span.typed)
        jc_buffer_format(&text, "%s: ", jc_excerpt(arena, remark->span.typed));
    jc_buffer_add_bytes(&text, remark->message,
                        length - (length && remark->message[length - 1] == '.'));
    return jc_buffer_text(&text);
}

static struct jc_report report_of(struct jc_arena *arena, const struct jc_result *result,
                                  const struct jc_remark *remark)
{
    return (struct jc_report){
        .severity = remark->severity,
        .at = {result->path, remark->span.line, remark->span.column},
        .message = jc_headline(arena, remark),
        .id = remark->id,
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
    bool colour = result->remark_count && jc_wants_colour(stdout);
    JC_EACH (remark, result->remarks, result->remark_count) {
        struct jc_report report = report_of(arena, result, remark);
        report.line = line_of(result, &remark->span);
        report.width = remark->span.width;
        report.hint = remark->hint;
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
    JC_EACH (remark, result->remarks, result->remark_count) {
        struct jc_report report = report_of(arena, result, remark);
        /* Editors pass over a line that has no position. */
        if (!report.at.line)
            report.at.line = report.at.column = 1;
        if (remark->hint)
            report.message = jc_format(arena, "%s. %s", report.message, remark->hint);
        jc_print_report(arena, stdout, false, &report);
    }
}

const struct jc_format jc_text_format = {"text", true, NULL, print_text, NULL};
const struct jc_format jc_gcc_format = {"gcc", false, NULL, print_gcc, NULL};
