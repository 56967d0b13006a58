/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The difference between two texts, in the unified form that patch reads. */
#ifndef JC_JOBCHECK_DIFF_H
#define JC_JOBCHECK_DIFF_H

#include <stdio.h>

#include "lib/base/file.h"

/* Writes the bytes as they are, unless `stream` is a terminal: there, control characters other than
 * tabs and newlines are escaped. */
void jc_print_text(struct jc_arena *arena, FILE *stream, const char *bytes, size_t length);

/* Prints nothing if they are equal. Takes linear time, so the diff may not be the shortest. */
void jc_print_diff(struct jc_arena *arena, FILE *stream, struct jc_file before,
                   struct jc_file after);

#endif
