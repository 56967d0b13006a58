/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Diagnostics as a compiler prints them. Text from a file is made safe for a terminal.
 *
 *     job.sh:3:9: error: MESSAGE [ID]
 *         3 | #SBATCH --time=4-00:00:00
 *           |         ^~~~~~~~~~~~~~~~~
 *           = HINT
 */
#ifndef JC_CLI_REPORT_H
#define JC_CLI_REPORT_H

#include <stdio.h>

#include "lib/base/file.h"
#include "lib/job/finding.h"

struct jc_report {
    enum jc_level level;
    struct jc_position at;
    const char *message;
    const char *id;   /* or NULL */
    const char *hint; /* or NULL */
    /* The start of line `at.line` within a text that ends in a NUL, or NULL to show no source. */
    const char *line;
    int width; /* how many characters to underline; 0 gives a caret alone */
};

enum jc_colour {
    JC_COLOUR_AUTO, /* on a terminal that has colours, unless $NO_COLOR is set */
    JC_COLOUR_ALWAYS,
    JC_COLOUR_NEVER
};

/* The choice holds for the whole program, and starts as JC_COLOUR_AUTO. */
void jc_choose_colour(enum jc_colour choice);
bool jc_wants_colour(FILE *stream);

/* "error", "warning" or "note". */
const char *jc_level_name(enum jc_level level);

void jc_print_report(struct jc_arena *arena, FILE *stream, bool colour,
                     const struct jc_report *report);

/* Prints to standard error, with the line that `error` points at if its file can be read again.
 * `command` stands in for a missing file name. Needs no arena, so it may follow any failure. */
void jc_print_error(const char *command, enum jc_level level, const struct jc_error *error);

#endif
