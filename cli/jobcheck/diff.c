#include "cli/jobcheck/diff.h"

#include <string.h>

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
    size_t new;
};

struct diff {
    struct side old;
    struct side new;
    FILE *stream;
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

static bool agree(const struct diff *diff, size_t old, size_t new)
{
    size_t length = length_of(&diff->old, old);
    return length == length_of(&diff->new, new) &&
           memcmp(diff->old.bytes + diff->old.starts[old], diff->new.bytes + diff->new.starts[new],
                  length) == 0;
}

/* The nearest place from `at` on where the lines agree, or else one that is half REACH on. */
static struct place next_agreement(const struct diff *diff, struct place at, struct place end)
{
    for (size_t distance = 0; distance < REACH; distance++) {
        for (size_t removed = 0; removed <= distance; removed++) {
            struct place there = {at.old + removed, at.new + distance - removed};
            if (there.old < end.old && there.new < end.new &&agree(diff, there.old, there.new))
                return there;
        }
    }
    at.old = at.old + REACH / 2 < end.old ? at.old + REACH / 2 : end.old;
    at.new = at.new + REACH / 2 < end.new ? at.new + REACH / 2 : end.new;
    return at;
}

static void mark_changes(struct diff *diff)
{
    struct place end = {diff->old.count, diff->new.count};
    while (end.old && end.new &&agree(diff, end.old - 1, end.new - 1))
        end = (struct place){end.old - 1, end.new - 1};
    for (struct place at = {0}; at.old < end.old || at.new < end.new;) {
        struct place next = next_agreement(diff, at, end);
        bool agrees = next.old == at.old && next.new == at.new;
        memset(diff->old.changed + at.old, true, next.old - at.old);
        memset(diff->new.changed + at.new, true, next.new - at.new);
        at = (struct place){next.old + agrees, next.new + agrees};
    }
}

/* Passes up to `most` unchanged lines, and returns how many. */
static size_t pass_unchanged(const struct diff *diff, struct place *at, size_t most)
{
    size_t passed = 0;
    for (; passed < most && at->old < diff->old.count && !diff->old.changed[at->old] &&
           !diff->new.changed[at->new];
         passed++)
        *at = (struct place){at->old + 1, at->new + 1};
    return passed;
}

static bool is_change(const struct diff *diff, struct place at)
{
    return diff->old.changed[at.old] || diff->new.changed[at.new];
}

/* `at` is a change. Others join its hunk if their contexts would meet. */
static struct place end_of_hunk(const struct diff *diff, struct place at)
{
    for (struct place next = at; is_change(diff, next);) {
        for (at = next; is_change(diff, at);)
            at = (struct place){at.old + diff->old.changed[at.old],
                                at.new + diff->new.changed[at.new]};
        next = at;
        pass_unchanged(diff, &next, (size_t)2 * CONTEXT);
    }
    pass_unchanged(diff, &at, CONTEXT);
    return at;
}

static void print_line(FILE *stream, char mark, const struct side *side, size_t line)
{
    fputc(mark, stream);
    fwrite(side->bytes + side->starts[line], 1, length_of(side, line), stream);
    if (side->bytes[side->starts[line + 1] - 1] != '\n')
        fputs("\n\\ No newline at end of file\n", stream);
}

static void print_hunk(const struct diff *diff, struct place at, struct place end)
{
    /* An empty range is named by the line before it. */
    fprintf(diff->stream, "@@ -%zu,%zu +%zu,%zu @@\n", at.old + (end.old > at.old),
            end.old - at.old, at.new + (end.new > at.new), end.new - at.new);
    while (at.old < end.old || at.new < end.new) {
        if (diff->old.changed[at.old]) {
            print_line(diff->stream, '-', &diff->old, at.old++);
        } else if (diff->new.changed[at.new]) {
            print_line(diff->stream, '+', &diff->new, at.new ++);
        } else {
            print_line(diff->stream, ' ', &diff->old, at.old++);
            at.new ++;
        }
    }
}

static bool needs_escape(char c)
{
    return (unsigned char)c < ' ' || c == '"' || c == '\\' || c == '\x7f';
}

/* patch takes a C string for a name with spaces or worse. */
static const char *spell_path(struct jc_arena *arena, const char *path)
{
    struct jc_buffer text = {.arena = arena};
    for (const char *c = path; *c; c++)
        jc_buffer_format(&text, needs_escape(*c) ? "\\%03o" : "%c", (unsigned char)*c);
    if (text.length == strlen(path) && !strchr(path, ' '))
        return path;
    return jc_format(arena, "\"%s\"", jc_buffer_text(&text));
}

void jc_print_diff(struct jc_arena *arena, FILE *stream, struct jc_file before,
                   struct jc_file after)
{
    struct diff diff = {side_of(arena, before), side_of(arena, after), stream};
    mark_changes(&diff);
    struct place at = {0};
    size_t passed = pass_unchanged(&diff, &at, SIZE_MAX);
    if (is_change(&diff, at))
        fprintf(stream, "--- %s\n+++ %s\n", spell_path(arena, before.path),
                spell_path(arena, after.path));
    while (is_change(&diff, at)) {
        size_t above = passed < CONTEXT ? passed : CONTEXT;
        struct place start = {at.old - above, at.new - above};
        at = end_of_hunk(&diff, at);
        print_hunk(&diff, start, at);
        passed = pass_unchanged(&diff, &at, SIZE_MAX);
    }
}
