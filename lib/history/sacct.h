/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads sacct's output a row at a time, in constant memory.
 *
 *     struct jc_sacct *rows = jc_sacct_open(arena, descriptor, path, command);
 *     while (jc_sacct_next(rows))
 *         if (!jc_sacct_is_step(rows))
 *             use(jc_sacct_text(rows, JC_SACCT_NAME));
 *
 * The output may be parsable, with any delimiter, or of fixed width, with any columns in any order.
 * A row is only cut into cells: values.h reads those that are wanted. */
#ifndef JC_HISTORY_SACCT_H
#define JC_HISTORY_SACCT_H

#include "lib/history/lines.h"

enum {
    JC_SACCT_MAX_LINE = 256 * 1024
};

enum jc_sacct_column {
#define COLUMN(NAME, title, alias, ROWS) JC_SACCT_##NAME,
#include "lib/history/columns.def"
#undef COLUMN
    JC_SACCT_COLUMN_COUNT
};

struct jc_sacct;

/* Reads as far as the header, and fails if there is none. The caller closes `descriptor`. Messages
 * advise `command` as the way to get output that can be read. */
struct jc_sacct *jc_sacct_open(struct jc_arena *arena, int descriptor, const char *path,
                               const char *command);
/* The same for lines that were opened with JC_SACCT_MAX_LINE. */
struct jc_sacct *jc_sacct_from_lines(struct jc_arena *arena, struct jc_lines lines,
                                     const char *command);

bool jc_sacct_has(const struct jc_sacct *rows, enum jc_sacct_column column);

/* Fails unless the output has this column. */
void jc_sacct_require(const struct jc_sacct *rows, enum jc_sacct_column column);
/* Fails unless it has ids that show an array's tasks, such as 12_3. */
void jc_sacct_require_arrays(const struct jc_sacct *rows);

/* Moves to the next row, or returns false at the end. Fails on one unlike the header. */
bool jc_sacct_next(struct jc_sacct *rows);

/* A cell without its padding, valid until the next row. "" if it is empty or there is no such
 * column. */
const char *jc_sacct_text(struct jc_sacct *rows, enum jc_sacct_column column);

/* True if the value did not fit its width, so that sacct put a + in place of its end. */
bool jc_sacct_is_cut(struct jc_sacct *rows, enum jc_sacct_column column);

/* True if the row is a step, which follows the row of its job. */
bool jc_sacct_is_step(struct jc_sacct *rows);
/* True if that step is the script or `extern`, which last as long as the job. */
bool jc_sacct_is_batch_step(struct jc_sacct *rows);

/* Fails at this row, with "TITLE 'VALUE' COMPLAINT" and the command to use. */
_Noreturn void jc_sacct_fail(struct jc_sacct *rows, enum jc_sacct_column column,
                             const char *complaint);

#endif
