/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/lines.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/file.h"

enum {
    LEAST_PEEKED = 8
};

static void read_more(struct jc_lines *lines)
{
    size_t kept = (size_t)(lines->end - lines->next);
    if (kept == lines->size)
        jc_fail(lines->arena, lines->at, "the line is over the limit of %zu KiB", kept / 1024);
    memmove(lines->block, lines->next, kept);
    ssize_t size = 0;
    do
        size = read(lines->descriptor, lines->block + kept, lines->size - kept);
    while (size < 0 && errno == EINTR);
    if (size < 0)
        jc_fail_to_read(lines->arena, lines->at.file, strerror(errno));
    lines->next = lines->block;
    lines->end = lines->block + kept + size;
    lines->ended = size == 0;
}

struct jc_lines jc_lines_open(struct jc_arena *arena, int descriptor, const char *path,
                              size_t longest)
{
    char *block = jc_alloc(arena, longest + 1, 1);
    return (struct jc_lines){
        arena, {jc_copy(arena, path), 0, 1}, descriptor, false, block, longest, block, block};
}

struct jc_line jc_lines_peek(struct jc_lines *lines)
{
    while (lines->end - lines->next < LEAST_PEEKED && !lines->ended)
        read_more(lines);
    *lines->end = '\0';
    return (struct jc_line){lines->next, lines->end};
}

void jc_lines_widen(struct jc_lines *lines, size_t longest)
{
    size_t kept = (size_t)(lines->end - lines->next);
    lines->block = memcpy(jc_alloc(lines->arena, longest + 1, 1), lines->next, kept);
    lines->size = longest;
    lines->next = lines->block;
    lines->end = lines->block + kept;
}

struct jc_line jc_lines_next(struct jc_lines *lines)
{
    char *newline = NULL;
    lines->at.line += lines->at.line < INT_MAX;
    while (!(newline = memchr(lines->next, '\n', (size_t)(lines->end - lines->next))) &&
           !lines->ended)
        read_more(lines);
    if (lines->next == lines->end)
        return (struct jc_line){0};

    struct jc_line line = {lines->next, newline ? newline : lines->end};
    lines->next = line.end + (newline != NULL);
    while (line.end > line.start && line.end[-1] == '\r')
        line.end--;
    *line.end = '\0';
    return line;
}
