/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/common/report.h"

#include <string.h>
#include <unistd.h>

#include "cli/common/paths.h"
#include "lib/base/number.h"
#include "lib/base/text.h"
#include "lib/base/yaml.h"

#define BOLD "\033[1m"
#define PLAIN "\033[0m"

/* How much of a long line is shown, in characters. */
enum {
    MOST_SHOWN = 160,
    MOST_BEFORE_CARET = 100
};

static const struct {
    const char *name;
    const char *colour;
} levels[] = {
    [JC_ERROR] = {"error", "\033[1;31m"},
    [JC_WARNING] = {"warning", "\033[1;35m"},
    [JC_NOTE] = {"note", "\033[1;36m"},
};

/* A source line as it is shown, and the marks under it. */
struct excerpt {
    struct jc_buffer text;
    struct jc_buffer marks;
};

static enum jc_colour chosen_colour;

void jc_choose_colour(enum jc_colour choice)
{
    chosen_colour = choice;
}

const char *jc_level_name(enum jc_level level)
{
    return levels[level].name;
}

bool jc_wants_colour(FILE *stream)
{
    if (chosen_colour != JC_COLOUR_AUTO)
        return chosen_colour == JC_COLOUR_ALWAYS;
    return !jc_environment("NO_COLOR") && !jc_equal(jc_environment("TERM"), "dumb") &&
           isatty(fileno(stream));
}

static bool ends_line(const char *c)
{
    return !*c || *c == '\n' || (*c == '\r' && c[1] == '\n');
}

static size_t character_size(const char *c)
{
    uint32_t character = 0;
    size_t size = jc_utf8_decode(c, strnlen(c, 4), &character);
    return size ? size : 1;
}

/* Returns how many columns of the terminal the character takes. */
static size_t show_character(struct jc_buffer *text, const char *c)
{
    char character[sizeof "\xf4\x8f\xbf\xbf"] = {0};
    memcpy(character, *c == '\t' ? " " : c, character_size(c));
    const char *shown = jc_printable(text->arena, character);
    jc_buffer_add(text, shown);
    return jc_equal(shown, character) ? 1 : strlen(shown);
}

static void add_marks(struct jc_buffer *marks, const struct jc_report *report, int column,
                      size_t count)
{
    if (column == report->at.column)
        jc_buffer_add(marks, "^");
    for (size_t i = column == report->at.column; i < count; i++) {
        if (column < report->at.column)
            jc_buffer_add(marks, " ");
        else if (column - report->at.column < report->width)
            jc_buffer_add(marks, "~");
    }
}

static struct excerpt excerpt_of(struct jc_arena *arena, const struct jc_report *report)
{
    struct excerpt excerpt = {{.arena = arena}, {.arena = arena}};
    const char *c = report->line;
    int column = 1;
    for (; column < report->at.column - MOST_BEFORE_CARET && !ends_line(c); column++)
        c += character_size(c);
    jc_buffer_add(&excerpt.text, column > 1 ? "..." : "");
    jc_buffer_add(&excerpt.marks, column > 1 ? "   " : "");
    for (int shown = 0; shown < MOST_SHOWN && !ends_line(c); shown++, column++) {
        add_marks(&excerpt.marks, report, column, show_character(&excerpt.text, c));
        c += character_size(c);
    }
    if (!ends_line(c))
        jc_buffer_add(&excerpt.text, "...");
    if (column <= report->at.column)
        jc_buffer_add(&excerpt.marks, "^");
    return excerpt;
}

static const char *place(struct jc_arena *arena, struct jc_position at)
{
    if (!at.file)
        return "";
    const char *file = jc_printable(arena, at.file);
    if (at.line && at.column)
        return jc_format(arena, "%s:%d:%d: ", file, at.line, at.column);
    return at.line ? jc_format(arena, "%s:%d: ", file, at.line) : jc_format(arena, "%s: ", file);
}

void jc_print_report(struct jc_arena *arena, FILE *stream, bool colour,
                     const struct jc_report *report)
{
    const char *accent = colour ? levels[report->level].colour : "";
    const char *plain = colour ? PLAIN : "";
    int margin = (int)jc_max(snprintf(NULL, 0, " %d", report->at.line), 5);

    fprintf(stream, "%s%s%s%s:%s %s%s\n", colour ? BOLD : "", place(arena, report->at), accent,
            levels[report->level].name, plain, jc_printable(arena, report->message),
            report->id ? jc_format(arena, " [%s]", jc_printable(arena, report->id)) : "");
    if (report->line) {
        struct excerpt excerpt = excerpt_of(arena, report);
        fprintf(stream, "%*d | %s\n", margin, report->at.line, jc_buffer_text(&excerpt.text));
        if (report->at.column)
            fprintf(stream, "%*s | %s%s%s\n", margin, "", accent, jc_buffer_text(&excerpt.marks),
                    plain);
    }
    if (report->hint)
        fprintf(stream, "%*s = %s\n", margin, "", jc_printable(arena, report->hint));
}

/* The start of a line, counted from 1, or NULL if the file is shorter. */
static const char *find_line(struct jc_file file, int line)
{
    const char *start = file.bytes;
    for (int passed = 1; start && passed < line; passed++) {
        start = memchr(start, '\n', file.length - (size_t)(start - file.bytes));
        start = start ? start + 1 : NULL;
    }
    return line > 0 ? start : NULL;
}

static void read_line(struct jc_arena *arena, void *context)
{
    struct jc_report *report = context;
    struct jc_file file = jc_read_regular_file(arena, report->at.file, JC_YAML_MAX_BYTES);
    report->line = find_line(file, report->at.line);
    if (report->line == file.bytes)
        report->line += jc_byte_order_mark_length(file.bytes);
}

static void print_to_stderr(struct jc_arena *arena, void *report)
{
    jc_print_report(arena, stderr, jc_wants_colour(stderr), report);
}

void jc_print_error(const char *command, enum jc_level level, const struct jc_error *error)
{
    struct jc_report report = {level, error->at, .message = error->message};
    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    if (!error->at.file)
        report.at = (struct jc_position){.file = command};
    else if (error->at.line)
        jc_try(&arena, read_line, &report);
    if (!jc_try(&arena, print_to_stderr, &report))
        fprintf(stderr, "%s: %s\n", command, jc_error_text(error).text);
    jc_arena_release(&arena);
}
