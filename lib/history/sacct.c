/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sacct's layout comes from print_fields_header and print_fields_str (22.05 to 26.05). */
#include "lib/history/sacct.h"

#include <string.h>
#include <strings.h>

#include "lib/history/cells.h"

enum {
    MOST_LINES_ABOVE_HEADER = 20
};

enum filled {
    FOR_ALL,
    FOR_JOBS,
    FOR_STEPS
};

static const struct column {
    const char *title;
    const char *alias;
    enum filled filled;
} columns[] = {
#define COLUMN(NAME, title, alias, ROWS) {title, alias, FOR_##ROWS},
#include "lib/history/columns.def"
#undef COLUMN
};

/* sacct prints these as they are, with any delimiter or line break. The likeliest comes first. */
static const char *const free_texts[JC_SACCT_TEXT_COUNT] = {
    "SubmitLine", "JobName", "Comment", "AdminComment", "SystemComment", "Extra",
    "WorkDir",    "StdOut",  "StdErr",  "StdIn",        "Container",
};

/* A narrow column cuts its title, without a +. "Elaps" is Elapsed, but "Alloc" could be several. */
static const struct column *column_cut_to(const char *title)
{
    const struct column *found = NULL;
    JC_EACH (column, columns, JC_COUNT(columns)) {
        if (strncasecmp(column->title, title, strlen(title)) != 0)
            continue;
        if (found && !jc_starts_with(column->title, found->title))
            return NULL;
        found = found ? found : column;
    }
    return found;
}

static bool name_cell(struct jc_sacct *rows, struct jc_cell *cell)
{
    const char *title = jc_cell_text(cell);
    JC_EACH (text, free_texts, JC_COUNT(free_texts))
        if (strcasecmp(title, *text) == 0)
            rows->texts[text - free_texts] = cell;
    JC_EACH (column, columns, JC_COUNT(columns)) {
        struct jc_cell **known = &rows->cell_of[column - columns];
        bool is_alias = column->alias && strcasecmp(title, column->alias) == 0;
        if (is_alias || strcasecmp(title, column->title) == 0) {
            *known = is_alias && *known ? *known : cell;
            rows->has_typed_ids |= !is_alias && column == &columns[JC_SACCT_JOB_ID];
            return true;
        }
    }
    const struct column *cut = *title && strlen(title) == cell->width ? column_cut_to(title) : NULL;
    if (cut && !rows->cell_of[cut - columns])
        rows->cell_of[cut - columns] = cell;
    return cut != NULL;
}

static void lay_out_fixed(struct jc_sacct *rows, struct jc_line header)
{
    rows->delimiter_length = 0;
    struct jc_strings runs = jc_split(rows->lines.arena, rows->dashes, " ");
    rows->cell_count = runs.count;
    rows->cells = JC_NEW_ARRAY(rows->lines.arena, struct jc_cell, runs.count);
    for (size_t i = 0; i < runs.count; i++)
        rows->cells[i].width = strlen(runs.items[i]);
    jc_split_fixed(rows, header);
}

/* Titles are letters, so the delimiter is what follows the first. */
static void lay_out_delimited(struct jc_sacct *rows, struct jc_line header)
{
    char *start = jc_skip_padding(header.start);
    rows->quotes_all = *start == '"';
    start += rows->quotes_all;
    while (jc_is_letter(*start))
        start++;
    start += rows->quotes_all && *start == '"';
    size_t length = 0;
    while (start[length] && start[length] != '"' && !jc_is_letter(start[length]))
        length++;
    char *between = jc_copy_bytes(rows->lines.arena, start, length);
    /* Blanks around a delimiter are padding, which rows need not share. */
    if (!*jc_skip_padding(between) && strchr(between, '\t'))
        between = jc_copy(rows->lines.arena, "\t");
    rows->delimiter = *jc_skip_padding(between)
                          ? jc_cell_text(&(struct jc_cell){between, between + length})
                          : between;
    rows->delimiter_length = strlen(rows->delimiter);
    rows->cell_count = 0;
    size_t count = jc_split_delimited(rows, header);
    rows->cells = JC_NEW_ARRAY(rows->lines.arena, struct jc_cell, count);
    rows->cell_count = count;
    jc_split_delimited(rows, header);
}

static bool is_dashed(const char *line)
{
    return line && line[0] == '-' && !line[strspn(line, "- ")];
}

/* True if `line` is a header. The line after it is left in `held`. */
static bool try_header(struct jc_sacct *rows, struct jc_line line)
{
    struct jc_arena *arena = rows->lines.arena;
    char *titles = jc_copy(arena, line.start + jc_byte_order_mark_length(line.start));
    struct jc_line header = {titles, titles + strlen(titles)};
    rows->header = jc_copy(arena, titles);
    rows->header_line = rows->lines.at.line;
    rows->held = jc_lines_next(&rows->lines);
    rows->dashes = is_dashed(rows->held.start) ? jc_copy(arena, rows->held.start) : NULL;
    if (rows->dashes)
        lay_out_fixed(rows, header);
    else
        lay_out_delimited(rows, header);

    bool known = false;
    JC_EACH (cell, rows->cells, rows->cell_count)
        known = name_cell(rows, cell) || known;
    return known;
}

struct jc_sacct *jc_sacct_open(struct jc_arena *arena, int descriptor, const char *path,
                               const char *command)
{
    return jc_sacct_from_lines(arena, jc_lines_open(arena, descriptor, path, JC_SACCT_MAX_LINE),
                               command);
}

struct jc_sacct *jc_sacct_from_lines(struct jc_arena *arena, struct jc_lines lines,
                                     const char *command)
{
    struct jc_sacct *rows = JC_NEW(arena, struct jc_sacct);
    rows->command = command;
    rows->row.start = jc_alloc(arena, JC_SACCT_MAX_LINE + 1, 1);
    rows->lines = lines;
    rows->held = jc_lines_next(&rows->lines);
    if (rows->held.start && rows->held.start + strlen(rows->held.start) != rows->held.end)
        jc_sacct_fail_at(rows, 1, "this is not UTF-8 text");
    if (rows->held.start && strchr(rows->held.start, '\r'))
        jc_sacct_fail_at(rows, 1, "lines end with a carriage return alone");
    /* Output that was pasted may start with the command. */
    do {
        if (!rows->held.start || rows->lines.at.line > MOST_LINES_ABOVE_HEADER + 1)
            jc_sacct_fail_at(rows, 1, "there is no header with sacct's column names");
    } while (!try_header(rows, rows->held));
    return rows;
}

bool jc_sacct_has(const struct jc_sacct *rows, enum jc_sacct_column column)
{
    return rows->cell_of[column] != NULL;
}

void jc_sacct_require(const struct jc_sacct *rows, enum jc_sacct_column column)
{
    if (!rows->cell_of[column])
        jc_sacct_fail_at(
            rows, rows->header_line,
            jc_format(rows->lines.arena, "there is no %s column", columns[column].title));
}

void jc_sacct_require_arrays(const struct jc_sacct *rows)
{
    jc_sacct_require(rows, JC_SACCT_JOB_ID);
    if (!rows->has_typed_ids)
        jc_sacct_fail_at(rows, rows->header_line,
                         "JobIDRaw hides which jobs are tasks of one array");
}

/* The header comes again where the output of several calls was appended. */
static bool is_row(const struct jc_sacct *rows, char *line)
{
    const char *text = jc_skip_padding(line);
    if (rows->delimiter_length && *text == *rows->delimiter)
        text += strspn(text, rows->delimiter);
    return *text && strcmp(line, rows->header) != 0 && !is_dashed(line);
}

/* Reads the number in "12", "12_3", "12+1" or "12.batch". NULL if `text` does not start so. */
static char *skip_job_number(char *text)
{
    text = jc_skip_padding(text);
    size_t digits = strspn(text, "0123456789");
    return digits ? text + digits : NULL;
}

static bool has_text_among(const struct jc_sacct *rows, size_t first, size_t count)
{
    JC_EACH (text, rows->texts, JC_COUNT(rows->texts))
        if (*text && *text >= rows->cells + first && *text < rows->cells + first + count)
            return true;
    return false;
}

static bool starts_row(struct jc_sacct *rows, struct jc_line line)
{
    if (rows->cell_of[JC_SACCT_JOB_ID] != rows->cells)
        return jc_split_delimited(rows, line) >= rows->cell_count;
    char *rest = skip_job_number(line.start + (*line.start == '"'));
    return rest && jc_find_delimiter(rows, rest, line.end) &&
           (strchr("_+.,\"", *rest) || jc_starts_with_delimiter(rows, rest) ||
            jc_starts_with_delimiter(rows, jc_skip_padding(rest)));
}

/* Whether the held line is the rest of a text that has a line break. `count` is the number of
 * cells so far. In fixed width sacct fills every row, and ends it with a blank unless an editor
 * has trimmed the file. */
static bool continues_row(struct jc_sacct *rows, size_t count)
{
    struct jc_line next = rows->held;
    if (!next.start || jc_equal(next.start, rows->header))
        return false;
    if (rows->dashes) {
        size_t width = strlen(rows->dashes);
        return rows->dashes[width - 1] == ' ' && has_text_among(rows, 0, rows->cell_count) &&
               (size_t)(rows->row.end - rows->row.start) < width - 1 &&
               (size_t)(next.end - next.start) < width - 1;
    }
    if (count < rows->cell_count)
        return has_text_among(rows, 0, count) && (count == 1 || !starts_row(rows, next));
    if (rows->cell_count == 1 || !has_text_among(rows, rows->cell_count - 1, 1))
        return false;
    if (rows->cell_of[JC_SACCT_JOB_ID] == rows->cells)
        return !starts_row(rows, next);
    return !jc_find_delimiter(rows, next.start, next.end) && !has_text_among(rows, 0, 1);
}

/* Adds the held line to the row, and returns how many delimiters it has. */
static size_t take_line(struct jc_sacct *rows)
{
    size_t length = (size_t)(rows->held.end - rows->held.start);
    size_t delimiters = rows->dashes ? 0 : jc_split_delimited(rows, rows->held) - 1;
    if ((size_t)(rows->row.end - rows->row.start) + length >= JC_SACCT_MAX_LINE)
        jc_sacct_fail_at(rows, rows->row_line,
                         "the row is too long, with the lines that continue it");
    memcpy(rows->row.end, rows->held.start, length + 1);
    rows->row.end += length;
    rows->held = jc_lines_next(&rows->lines);
    return delimiters;
}

static bool has_cell_of_jobs(struct jc_sacct *rows)
{
    return *jc_sacct_text(rows, JC_SACCT_USER) || *jc_sacct_text(rows, JC_SACCT_PARTITION) ||
           *jc_sacct_text(rows, JC_SACCT_REQ_TRES);
}

/* A spreadsheet writes the job 12 as 12.0, which is also its first step, or as 1.2E+01. */
static void check_id(struct jc_sacct *rows)
{
    struct jc_cell *id = rows->cell_of[JC_SACCT_JOB_ID];
    if (!*jc_sacct_text(rows, JC_SACCT_JOB_ID) || jc_sacct_is_cut(rows, JC_SACCT_JOB_ID)) {
        rows->has_job = true; /* the id is missing or cut, so this may be a job */
        return;
    }
    char *rest = skip_job_number(id->start);
    if (!rest || !strchr("_+.", *rest) || strcasestr(rest, "E+"))
        jc_sacct_fail(rows, JC_SACCT_JOB_ID, "is not the id of a job or a step");
    if (*rest == '.' && has_cell_of_jobs(rows)) {
        if (rest[1 + strspn(rest + 1, "0")])
            jc_sacct_fail(rows, JC_SACCT_JOB_ID, "is a step's id, in the row of a job");
        *(id->end = rest) = '\0';
    }
    bool is_step = strchr(rest, '.');
    rows->has_step |= is_step;
    rows->has_job |= !is_step;
}

bool jc_sacct_next(struct jc_sacct *rows)
{
    while (rows->held.start && !is_row(rows, rows->held.start))
        rows->held = jc_lines_next(&rows->lines);
    if (!rows->held.start && rows->has_step && !rows->has_job)
        jc_sacct_fail_at(rows, rows->header_line,
                         "every JobID is a step's, as when a spreadsheet has written 12 as 12.0");
    if (!rows->held.start)
        return false;
    rows->row_line = rows->lines.at.line;
    rows->row.end = rows->row.start;
    for (size_t count = 1 + take_line(rows); continues_row(rows, count);) {
        if (!rows->dashes && count >= rows->cell_count && !is_row(rows, rows->held.start)) {
            rows->held = jc_lines_next(&rows->lines);
            continue;
        }
        *rows->row.end++ = ' ';
        count += take_line(rows);
    }
    jc_split_row(rows);
    check_id(rows);
    return true;
}

const char *jc_sacct_text(struct jc_sacct *rows, enum jc_sacct_column column)
{
    return rows->cell_of[column] ? jc_cell_text(rows->cell_of[column]) : "";
}

bool jc_sacct_is_cut(struct jc_sacct *rows, enum jc_sacct_column column)
{
    struct jc_cell *cell = rows->cell_of[column];
    return cell && cell->width && strlen(jc_cell_text(cell)) == cell->width && cell->end[-1] == '+';
}

/* srun numbers its steps, so a letter after the dot marks one of Slurm's own, such as batch. If the
 * id is cut, the step's name has to tell. */
bool jc_sacct_is_batch_step(struct jc_sacct *rows)
{
    const char *dot = strchr(jc_sacct_text(rows, JC_SACCT_JOB_ID), '.');
    const char *name = jc_sacct_text(rows, JC_SACCT_NAME);
    if (dot && dot[1] != '+')
        return jc_is_letter(dot[1]);
    return jc_equal(name, "batch") || jc_equal(name, "extern");
}

bool jc_sacct_is_step(struct jc_sacct *rows)
{
    const char *id = jc_sacct_text(rows, JC_SACCT_JOB_ID);
    if (strchr(id, '.'))
        return true;
    if (*id && !jc_sacct_is_cut(rows, JC_SACCT_JOB_ID))
        return false;
    /* The dot is lost, but sacct fills different cells for jobs and for steps. */
    for (enum jc_sacct_column column = 0; column < JC_SACCT_COLUMN_COUNT; column++)
        if (rows->cell_of[column] && columns[column].filled == FOR_JOBS)
            return !*jc_sacct_text(rows, column);
    for (enum jc_sacct_column column = 0; column < JC_SACCT_COLUMN_COUNT; column++)
        if (columns[column].filled == FOR_STEPS && *jc_sacct_text(rows, column))
            return true;
    return jc_sacct_is_batch_step(rows);
}

_Noreturn void jc_sacct_fail(struct jc_sacct *rows, enum jc_sacct_column column,
                             const char *complaint)
{
    struct jc_arena *arena = rows->lines.arena;
    jc_sacct_fail_at(rows, rows->row_line,
                     jc_format(arena, "%s '%s' %s", columns[column].title,
                               jc_excerpt(arena, jc_sacct_text(rows, column)), complaint));
}
