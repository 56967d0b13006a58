/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The lines of a stream, read in blocks and handed out in place. */
#ifndef JC_HISTORY_LINES_H
#define JC_HISTORY_LINES_H

#include "lib/base/text.h"

struct jc_lines {
    struct jc_arena *arena;
    struct jc_position at; /* of the last line returned */
    int descriptor;
    bool ended;
    char *block;
    size_t size;
    char *next; /* what has been read and not yet returned */
    char *end;
};

struct jc_line {
    char *start; /* NULL after the last line */
    char *end;   /* a NUL, in place of the LF or CRLF */
};

/* `longest` is the most bytes that a line may take, with its end. */
struct jc_lines jc_lines_open(struct jc_arena *arena, int descriptor, const char *path,
                              size_t longest);

/* The first few bytes or more, which jc_lines_next() will still return. They end with a NUL. */
struct jc_line jc_lines_peek(struct jc_lines *lines);

/* Raises `longest`. */
void jc_lines_widen(struct jc_lines *lines, size_t longest);

/* The caller may write to the line, which lasts until the next call. Fails on a read error or a
 * line that is too long. */
struct jc_line jc_lines_next(struct jc_lines *lines);

#endif
