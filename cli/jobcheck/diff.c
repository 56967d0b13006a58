/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/diff.h"

#include <string.h>
#include <unistd.h>

#include "lib/base/text.h"

enum {
    CONTEXT = 3,
    /* How many lines are searched for the place where the texts agree again. */
    REACH = 64,
};

struct side {
    const char *bytes;
    uint32_t *starts; /* of each line, and then the end */
    bool *changed;    /* for each line, and then false */
    size_t count;
};

/* A line of each side. */
struct place {
    size_t old;
    size_t fixed;
};

struct diff {
    struct side old;
    struct side fixed;
    FILE *stream;
    struct jc_arena *arena;
    bool terminal;
};

static struct side side_of(struct jc_arena *arena, struct jc_file file)
{
    struct side side = {file.bytes, .count = 0};
    size_t most = 2;
    for (size_t i = 0; i < file.length; i++)
        most += file.bytes[i] == '\n';
    side.starts = JC_NEW_ARRAY(arena, uint32_t, most);
    side.changed = JC_NEW_ARRAY(arena, bool, most);
    for (size_t i = 0; i < file.length; i++)
        if (file.bytes[i] == '\n' || i + 1 == file.length)
            side.starts[++side.count] = (uint32_t)(i + 1);
    return side;
}

static size_t length_of(const struct side *side, size_t line)
{
    return side->starts[line + 1] - side->starts[line];
}

static bool agree(const struct diff *diff, size_t old, size_t fixed)
{
    size_t length = length_of(&diff->old, old);
    return length == length_of(&diff->fixed, fixed) &&
           memcmp(diff->old.bytes + diff->old.starts[old],
                  diff->fixed.bytes + diff->fixed.starts[fixed], length) == 0;
}

/* The nearest place from `at` on where the lines agree, or else one that is half REACH on. */
static struct place next_agreement(const struct diff *diff, struct place at, struct place end)
{
    for (size_t distance = 0; distance < REACH; distance++) {
        for (size_t removed = 0; removed <= distance; removed++) {
            struct place there = {at.old + removed, at.fixed + distance - removed};
            if (there.old < end.old && there.fixed < end.fixed &&
                agree(diff, there.old, there.fixed))
                return there;
        }
    }
    at.old = at.old + REACH / 2 < end.old ? at.old + REACH / 2 : end.old;
    at.fixed = at.fixed + REACH / 2 < end.fixed ? at.fixed + REACH / 2 : end.fixed;
    return at;
}

static void mark_changes(struct diff *diff)
{
    struct place end = {diff->old.count, diff->fixed.count};
    while (end.old && end.fixed && agree(diff, end.old - 1, end.fixed - 1))
        end = (struct place){end.old - 1, end.fixed - 1};
    for (struct place at = {0}; at.old < end.old || at.fixed < end.fixed;) {
        struct place next = next_agreement(diff, at, end);
        bool agrees = next.old == at.old && next.fixed == at.fixed;
        memset(diff->old.changed + at.old, true, next.old - at.old);
        memset(diff->fixed.changed + at.fixed, true, next.fixed - at.fixed);
        at = (struct place){next.old + agrees, next.fixed + agrees};
    }
}

/* Passes up to `most` unchanged lines, and returns how many. */
static size_t pass_unchanged(const struct diff *diff, struct place *at, size_t most)
{
    size_t passed = 0;
    for (; passed < most && at->old < diff->old.count && !diff->old.changed[at->old] &&
           !diff->fixed.changed[at->fixed];
         passed++)
        *at = (struct place){at->old + 1, at->fixed + 1};
    return passed;
}

static bool is_change(const struct diff *diff, struct place at)
{
    return diff->old.changed[at.old] || diff->fixed.changed[at.fixed];
}

/* `at` is a change. Others join its hunk if their contexts would meet. */
static struct place end_of_hunk(const struct diff *diff, struct place at)
{
    for (struct place next = at; is_change(diff, next);) {
        for (at = next; is_change(diff, at);)
            at = (struct place){at.old + diff->old.changed[at.old],
                                at.fixed + diff->fixed.changed[at.fixed]};
        next = at;
        pass_unchanged(diff, &next, (size_t)2 * CONTEXT);
    }
    pass_unchanged(diff, &at, CONTEXT);
    return at;
}

static void print_escaped(struct jc_arena *arena, FILE *stream, const char *bytes, size_t length)
{
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        while (end < length && bytes[end] && bytes[end] != '\t' && bytes[end] != '\n')
            end++;
        fputs(jc_printable(arena, jc_copy_bytes(arena, bytes + start, end - start)), stream);
        if (end < length)
            fputc(bytes[end], stream);
    }
}

void jc_print_text(struct jc_arena *arena, FILE *stream, const char *bytes, size_t length)
{
    if (isatty(fileno(stream)))
        print_escaped(arena, stream, bytes, length);
    else
        fwrite(bytes, 1, length, stream);
}

static void print_line(const struct diff *diff, char mark, const struct side *side, size_t line)
{
    FILE *stream = diff->stream;
    fputc(mark, stream);
    if (diff->terminal)
        print_escaped(diff->arena, stream, side->bytes + side->starts[line], length_of(side, line));
    else
        fwrite(side->bytes + side->starts[line], 1, length_of(side, line), stream);
    if (side->bytes[side->starts[line + 1] - 1] != '\n')
        fputs("\n\\ No newline at end of file\n", stream);
}

static void print_hunk(const struct diff *diff, struct place at, struct place end)
{
    /* An empty range is named by the line before it. */
    fprintf(diff->stream, "@@ -%zu,%zu +%zu,%zu @@\n", at.old + (end.old > at.old),
            end.old - at.old, at.fixed + (end.fixed > at.fixed), end.fixed - at.fixed);
    while (at.old < end.old || at.fixed < end.fixed) {
        if (diff->old.changed[at.old]) {
            print_line(diff, '-', &diff->old, at.old++);
        } else if (diff->fixed.changed[at.fixed]) {
            print_line(diff, '+', &diff->fixed, at.fixed++);
        } else {
            print_line(diff, ' ', &diff->old, at.old++);
            at.fixed++;
        }
    }
}

static bool needs_escape(char c, bool printable)
{
    return c == '"' || c == '\\' || (!printable && (c < ' ' || c > '~'));
}

/* patch takes a C string for a name with spaces or worse. */
static const char *spell_path(struct jc_arena *arena, const char *path)
{
    struct jc_buffer text = {.arena = arena};
    bool printable = jc_equal(jc_printable(arena, path), path);
    for (const char *c = path; *c; c++)
        jc_buffer_format(&text, needs_escape(*c, printable) ? "\\%03o" : "%c", (unsigned char)*c);
    if (text.length == strlen(path) && !strchr(path, ' '))
        return path;
    return jc_format(arena, "\"%s\"", jc_buffer_text(&text));
}

void jc_print_diff(struct jc_arena *arena, FILE *stream, struct jc_file before,
                   struct jc_file after)
{
    struct diff diff = {side_of(arena, before), side_of(arena, after), stream, arena,
                        isatty(fileno(stream))};
    mark_changes(&diff);
    struct place at = {0};
    size_t passed = pass_unchanged(&diff, &at, SIZE_MAX);
    if (is_change(&diff, at))
        fprintf(stream, "--- %s\n+++ %s\n", spell_path(arena, before.path),
                spell_path(arena, after.path));
    while (is_change(&diff, at)) {
        size_t above = passed < CONTEXT ? passed : CONTEXT;
        struct place start = {at.old - above, at.fixed - above};
        at = end_of_hunk(&diff, at);
        print_hunk(&diff, start, at);
        passed = pass_unchanged(&diff, &at, SIZE_MAX);
    }
}
