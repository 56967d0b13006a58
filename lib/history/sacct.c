#include "lib/history/sacct.h"

#include <string.h>
#include <strings.h>

#include "lib/history/lines.h"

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

/* sacct does not escape its delimiter. These columns may hold it, the likeliest first. */
static const enum jc_sacct_column free_texts[] = {JC_SACCT_CONSTRAINTS, JC_SACCT_SUBMIT_LINE,
                                                  JC_SACCT_NAME, JC_SACCT_COMMENT};

struct cell {
    char *start;
    char *end;
    size_t width; /* 0 in parsable output */
};

struct jc_sacct {
    struct jc_lines lines;
    const char *command; /* that messages advise */
    struct jc_line held; /* the first row, if it was read in looking for the dashed line */
    const char *header;
    int header_line;
    bool has_row;
    const char *dashes;    /* NULL in parsable output */
    const char *delimiter; /* "" if there is one column */
    size_t delimiter_length;

    struct cell *cells;
    size_t cell_count;
    struct cell *cell_of[JC_SACCT_COLUMN_COUNT]; /* NULL if the column is absent */
    bool has_typed_ids;                          /* JobID, and not only JobIDRaw */
};

static _Noreturn void fail_at(const struct jc_sacct *rows, int line, const char *cause)
{
    jc_fail(rows->lines.arena, (struct jc_position){rows->lines.at.file, line, 1},
            "%s; use the output of: %s", cause, rows->command);
}

static bool is_padding(char c)
{
    return c == ' ' || c == '\t';
}

static char *skip_padding(char *text)
{
    while (is_padding(*text))
        text++;
    return text;
}

static const char *trim(struct cell *cell)
{
    while (cell->end > cell->start && is_padding(cell->end[-1]))
        cell->end--;
    *cell->end = '\0';
    return cell->start = skip_padding(cell->start);
}

static char *find_delimiter(const struct jc_sacct *rows, char *from, const char *end)
{
    if (rows->delimiter_length == 1)
        return memchr(from, rows->delimiter[0], (size_t)(end - from));
    if (rows->delimiter_length == 0)
        return NULL;
    return memmem(from, (size_t)(end - from), rows->delimiter, rows->delimiter_length);
}

/* Returns how many cells the line has, once `surplus` delimiters are left in the cell `taker`. */
static size_t split_delimited(struct jc_sacct *rows, struct jc_line line, const struct cell *taker,
                              size_t surplus)
{
    char *start = line.start;
    for (size_t count = 0;; count++) {
        char *end = find_delimiter(rows, start, line.end);
        if (count < rows->cell_count) {
            struct cell *cell = &rows->cells[count];
            for (; surplus && end && cell == taker; surplus--)
                end = find_delimiter(rows, end + rows->delimiter_length, line.end);
            *cell = (struct cell){start, end ? end : line.end, 0};
        }
        if (!end)
            return count + 1;
        start = end + rows->delimiter_length;
    }
}

/* sacct does not cut a time or a number that is too wide: it pushes the later cells right. */
static bool split_fixed(struct jc_sacct *rows, struct jc_line line)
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
    return !*skip_padding(start);
}

/* True unless the id or the state shows that cells have slipped. */
static bool is_aligned(const struct jc_sacct *rows)
{
    const struct cell *id = rows->cell_of[JC_SACCT_JOB_ID];
    const struct cell *state = rows->cell_of[JC_SACCT_STATE];
    return (!id || jc_is_digit(*id->start)) &&
           (!state || strspn(state->start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") >= strlen("FAILED"));
}

static bool place_surplus(struct jc_sacct *rows, struct jc_line line, size_t surplus)
{
    /* Commas and blanks occur in sacct's own values too, so a surplus one could be anywhere. */
    if (jc_equal(rows->delimiter, ",") || jc_equal(rows->delimiter, " "))
        return false;
    JC_EACH (column, free_texts, JC_COUNT(free_texts))
        if (split_delimited(rows, line, rows->cell_of[*column], surplus) == rows->cell_count &&
            is_aligned(rows))
            return true;
    return false;
}

/* sacct prints the line ends in `--wrap`'s command as they are. */
static bool continues_submit_line(const struct jc_sacct *rows, struct jc_line line)
{
    if (rows->dashes || !rows->has_row ||
        rows->cell_of[JC_SACCT_SUBMIT_LINE] != &rows->cells[rows->cell_count - 1] ||
        rows->cell_of[JC_SACCT_JOB_ID] != rows->cells)
        return false;
    return !jc_is_digit(*skip_padding(line.start)) || !find_delimiter(rows, line.start, line.end);
}

static void split_row(struct jc_sacct *rows, struct jc_line line)
{
    struct jc_arena *arena = rows->lines.arena;
    if (rows->dashes) {
        if (!split_fixed(rows, line))
            fail_at(rows, rows->lines.at.line, "the row is wider than the header");
        return;
    }
    size_t count = split_delimited(rows, line, NULL, 0);
    if (count < rows->cell_count ||
        (count > rows->cell_count && !place_surplus(rows, line, count - rows->cell_count)))
        fail_at(rows, rows->lines.at.line,
                jc_format(arena, "the row has %s, but the header has %zu",
                          jc_counted(arena, (int64_t)count, "column"), rows->cell_count));
}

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

static bool name_cell(struct jc_sacct *rows, struct cell *cell)
{
    const char *title = trim(cell);
    JC_EACH (column, columns, JC_COUNT(columns)) {
        struct cell **known = &rows->cell_of[column - columns];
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
    rows->cells = JC_NEW_ARRAY(rows->lines.arena, struct cell, runs.count);
    for (size_t i = 0; i < runs.count; i++)
        rows->cells[i].width = strlen(runs.items[i]);
    split_fixed(rows, header);
}

/* Titles are letters, so the delimiter is what follows the first. */
static void lay_out_delimited(struct jc_sacct *rows, struct jc_line header)
{
    char *start = skip_padding(header.start);
    while (jc_is_letter(*start))
        start++;
    size_t length = 0;
    while (start[length] && !jc_is_letter(start[length]))
        length++;
    char *between = jc_copy_bytes(rows->lines.arena, start, length);
    /* Blanks around a delimiter are padding, which rows need not share. */
    if (!*skip_padding(between) && strchr(between, '\t'))
        between = jc_copy(rows->lines.arena, "\t");
    rows->delimiter =
        *skip_padding(between) ? trim(&(struct cell){between, between + length, 0}) : between;
    rows->delimiter_length = strlen(rows->delimiter);
    rows->cell_count = 0;
    size_t count = split_delimited(rows, header, NULL, 0);
    rows->cells = JC_NEW_ARRAY(rows->lines.arena, struct cell, count);
    rows->cell_count = count;
    split_delimited(rows, header, NULL, 0);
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
    struct jc_sacct *rows = JC_NEW(arena, struct jc_sacct);
    rows->command = command;
    rows->lines = jc_lines_open(arena, descriptor, path, JC_SACCT_MAX_LINE);
    rows->held = jc_lines_next(&rows->lines);
    if (rows->held.start && rows->held.start + strlen(rows->held.start) != rows->held.end)
        fail_at(rows, 1, "this is not UTF-8 text");
    if (rows->held.start && strchr(rows->held.start, '\r'))
        fail_at(rows, 1, "lines end with a carriage return alone");
    /* Output that was pasted may start with the command. */
    do {
        if (!rows->held.start || rows->lines.at.line > MOST_LINES_ABOVE_HEADER + 1)
            fail_at(rows, 1, "there is no header with sacct's column names");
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
        fail_at(rows, rows->header_line,
                jc_format(rows->lines.arena, "there is no %s column", columns[column].title));
}

void jc_sacct_require_arrays(const struct jc_sacct *rows)
{
    jc_sacct_require(rows, JC_SACCT_JOB_ID);
    if (!rows->has_typed_ids)
        fail_at(rows, rows->header_line, "JobIDRaw hides which jobs are tasks of one array");
}

/* The header comes again where the output of several calls was appended. */
static bool is_row(const struct jc_sacct *rows, char *line)
{
    const char *text = skip_padding(line);
    if (rows->delimiter_length && *text == *rows->delimiter)
        text += strspn(text, rows->delimiter);
    return *text && strcmp(line, rows->header) != 0 && !is_dashed(line);
}

bool jc_sacct_next(struct jc_sacct *rows)
{
    struct jc_line line = rows->held.start ? rows->held : jc_lines_next(&rows->lines);
    rows->held.start = NULL;
    while (line.start && (!is_row(rows, line.start) || continues_submit_line(rows, line)))
        line = jc_lines_next(&rows->lines);
    if (line.start)
        split_row(rows, line);
    rows->has_row = true;
    return line.start != NULL;
}

const char *jc_sacct_text(struct jc_sacct *rows, enum jc_sacct_column column)
{
    return rows->cell_of[column] ? trim(rows->cell_of[column]) : "";
}

bool jc_sacct_is_cut(struct jc_sacct *rows, enum jc_sacct_column column)
{
    struct cell *cell = rows->cell_of[column];
    return cell && cell->width && strlen(trim(cell)) == cell->width && cell->end[-1] == '+';
}

/* srun names a step after its program, and numbers it. */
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
    fail_at(rows, rows->lines.at.line,
            jc_format(arena, "%s '%s' %s", columns[column].title,
                      jc_excerpt(arena, jc_sacct_text(rows, column)), complaint));
}
