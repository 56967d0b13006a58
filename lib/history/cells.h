/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cuts a row of sacct's output into cells. For sacct.c, which finds the header and the rows. */
#ifndef JC_HISTORY_CELLS_H
#define JC_HISTORY_CELLS_H

#include "lib/history/lines.h"
#include "lib/history/sacct.h"

enum {
    JC_SACCT_TEXT_COUNT = 11
};

struct jc_cell {
    char *start;
    char *end;
    size_t width;   /* 0 in parsable output */
    size_t surplus; /* how many delimiters are a part of its text */
    bool quoted;    /* by a spreadsheet, and not yet undone */
};

struct jc_sacct {
    struct jc_lines lines;
    const char *command; /* that messages advise */
    struct jc_line held; /* the line after the header or the row; its start is NULL at the end */
    struct jc_line row;  /* a copy, with a blank for each line break */
    int row_line;
    const char *header;
    int header_line;
    bool has_step;
    bool has_job;
    const char *dashes;    /* NULL in parsable output */
    const char *delimiter; /* "" if there is one column */
    size_t delimiter_length;
    bool quotes_all; /* an export that has even its titles in quotes */

    struct jc_cell *cells;
    size_t cell_count;
    struct jc_cell *cell_of[JC_SACCT_COLUMN_COUNT]; /* NULL if the column is absent */
    struct jc_cell *texts[JC_SACCT_TEXT_COUNT];     /* the columns of free text; likewise */
    bool has_typed_ids;                             /* JobID, and not only JobIDRaw */
};

/* Fails at that line, and advises the command to use. */
_Noreturn void jc_sacct_fail_at(const struct jc_sacct *rows, int line, const char *cause);

char *jc_skip_padding(char *text);

/* Ends the cell with a NUL in place, without its padding or quotes. */
const char *jc_cell_text(struct jc_cell *cell);

/* NULL if there is none before `end`. */
char *jc_find_delimiter(const struct jc_sacct *rows, char *from, const char *end);
bool jc_starts_with_delimiter(const struct jc_sacct *rows, const char *text);

/* Fills the cells from a parsable line, and returns how many cells the line has. Each cell takes
 * `surplus` delimiters into its text. */
size_t jc_split_delimited(struct jc_sacct *rows, struct jc_line line);

/* Fills them from a line of fixed width. False if it is wider than the header. */
bool jc_split_fixed(struct jc_sacct *rows, struct jc_line line);

/* Fills them from `rows->row`, or fails. */
void jc_split_row(struct jc_sacct *rows);

#endif
