/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/cells.h"

#include <string.h>

#include "lib/base/number.h"

enum {
    MOST_DELIMITERS_IN_CONSTRAINTS = 128
};

_Noreturn void jc_sacct_fail_at(const struct jc_sacct *rows, int line, const char *cause)
{
    jc_fail(rows->lines.arena, (struct jc_position){rows->lines.at.file, line, 1},
            "%s; use the output of: %s", cause, rows->command);
}

static bool is_padding(char c)
{
    return c == ' ' || c == '\t';
}

char *jc_skip_padding(char *text)
{
    while (is_padding(*text))
        text++;
    return text;
}

static void unquote(struct jc_cell *cell)
{
    char *to = cell->start;
    for (const char *from = cell->start + 1; from < cell->end - 1; from += 1 + (*from == '"'))
        *to++ = *from;
    cell->end = to;
    cell->quoted = false;
}

const char *jc_cell_text(struct jc_cell *cell)
{
    if (cell->quoted)
        unquote(cell);
    while (cell->end > cell->start && is_padding(cell->end[-1]))
        cell->end--;
    *cell->end = '\0';
    return cell->start = jc_skip_padding(cell->start);
}

char *jc_find_delimiter(const struct jc_sacct *rows, char *from, const char *end)
{
    if (rows->delimiter_length == 1)
        return memchr(from, rows->delimiter[0], (size_t)(end - from));
    if (rows->delimiter_length == 0)
        return NULL;
    return memmem(from, (size_t)(end - from), rows->delimiter, rows->delimiter_length);
}

bool jc_starts_with_delimiter(const struct jc_sacct *rows, const char *text)
{
    return rows->delimiter_length && jc_starts_with(text, rows->delimiter);
}

/* The end of a cell that a spreadsheet has put in quotes, as RFC 4180 says, or NULL. sacct quotes
 * nothing, so quotes that no spreadsheet would have needed are a part of the text. */
static char *end_of_quoted(const struct jc_sacct *rows, char *start, const char *line_end)
{
    if (*start != '"')
        return NULL;
    char *quote = strchr(start + 1, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    if (!quote || (quote + 1 != line_end && !jc_starts_with_delimiter(rows, quote + 1)))
        return NULL;
    bool needed =
        start + 1 + strcspn(start + 1, "\", ") < quote || jc_find_delimiter(rows, start, quote);
    return needed || rows->quotes_all ? quote + 1 : NULL;
}

size_t jc_split_delimited(struct jc_sacct *rows, struct jc_line line)
{
    char *start = line.start;
    for (size_t count = 0;; count++) {
        char *quoted = end_of_quoted(rows, start, line.end);
        char *end = jc_find_delimiter(rows, quoted ? quoted : start, line.end);
        if (count < rows->cell_count) {
            struct jc_cell *cell = &rows->cells[count];
            bool whole = quoted && !cell->surplus;
            for (; cell->surplus && end; cell->surplus--)
                end = jc_find_delimiter(rows, end + rows->delimiter_length, line.end);
            *cell = (struct jc_cell){start, end ? end : line.end, .quoted = whole};
        }
        if (!end)
            return count + 1;
        start = end + rows->delimiter_length;
    }
}

/* sacct does not cut a time or a number that is too wide: it pushes the later cells right. */
bool jc_split_fixed(struct jc_sacct *rows, struct jc_line line)
{
    char *start = line.start;
    JC_EACH (cell, rows->cells, rows->cell_count) {
        char *end = (size_t)(line.end - start) > cell->width ? start + cell->width : line.end;
        while (end < line.end && *end != ' ')
            end++;
        cell->start = start;
        cell->end = end;
        start = end + (end < line.end);
    }
    return !*jc_skip_padding(start);
}

/* A constraint has no blank, and no `|` at either end. */
static bool could_be_constraint(const struct jc_sacct *rows, const struct jc_cell *cell)
{
    size_t length = (size_t)(cell->end - cell->start);
    return !jc_find_delimiter(rows, cell->start, cell->end) ||
           (!memchr(cell->start, ' ', length) && !jc_starts_with_delimiter(rows, cell->start) &&
            !jc_starts_with_delimiter(rows, cell->end - rows->delimiter_length));
}

static bool could_be_command(const struct jc_sacct *rows, const struct jc_cell *cell)
{
    char *blank = memchr(cell->start, ' ', (size_t)(cell->end - cell->start));
    return !jc_find_delimiter(rows, cell->start, blank ? blank : cell->end);
}

/* True unless some value shows that cells have slipped. */
static bool is_aligned(const struct jc_sacct *rows)
{
    const struct jc_cell *id = rows->cell_of[JC_SACCT_JOB_ID];
    const struct jc_cell *state = rows->cell_of[JC_SACCT_STATE];
    const struct jc_cell *constraints = rows->cell_of[JC_SACCT_CONSTRAINTS];
    const struct jc_cell *command = rows->cell_of[JC_SACCT_SUBMIT_LINE];
    return (!id || jc_is_digit(*id->start)) &&
           (!state || strspn(state->start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") >= strlen("FAILED")) &&
           (!constraints || could_be_constraint(rows, constraints)) &&
           (!command || could_be_command(rows, command));
}

static bool try_surplus(struct jc_sacct *rows, size_t in_constraints, struct jc_cell *text,
                        size_t in_text)
{
    if (in_constraints)
        rows->cell_of[JC_SACCT_CONSTRAINTS]->surplus = in_constraints;
    if (text)
        text->surplus = in_text;
    return jc_split_delimited(rows, rows->row) == rows->cell_count && is_aligned(rows);
}

/* The row has `surplus` more delimiters than the header, so this looks for the cells whose text
 * holds them. A constraint's `|` often appears in SubmitLine too, so two cells may share them. */
static bool place_surplus(struct jc_sacct *rows, size_t surplus)
{
    /* Commas and blanks occur in sacct's own values too, so a surplus one could be anywhere. */
    if (jc_equal(rows->delimiter, ",") || jc_equal(rows->delimiter, " "))
        return false;
    size_t most = rows->cell_of[JC_SACCT_CONSTRAINTS] ? surplus : 0;
    if (most && try_surplus(rows, surplus, NULL, 0))
        return true;
    most = (size_t)jc_min((int64_t)most, MOST_DELIMITERS_IN_CONSTRAINTS);
    JC_EACH (text, rows->texts, JC_COUNT(rows->texts))
        for (size_t shared = most + 1; *text && shared-- > 0;)
            if (try_surplus(rows, shared, *text, surplus - shared))
                return true;
    return false;
}

void jc_split_row(struct jc_sacct *rows)
{
    struct jc_arena *arena = rows->lines.arena;
    if (rows->dashes) {
        if (!jc_split_fixed(rows, rows->row))
            jc_sacct_fail_at(rows, rows->row_line, "the row is wider than the header");
        return;
    }
    size_t count = jc_split_delimited(rows, rows->row);
    if (count < rows->cell_count ||
        (count > rows->cell_count && !place_surplus(rows, count - rows->cell_count)))
        jc_sacct_fail_at(rows, rows->row_line,
                         jc_format(arena, "the row has %s, but the header has %zu",
                                   jc_counted(arena, (int64_t)count, "column"), rows->cell_count));
}
