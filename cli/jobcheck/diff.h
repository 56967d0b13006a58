/* The difference between two texts, in the unified form that patch reads. */
#ifndef JC_JOBCHECK_DIFF_H
#define JC_JOBCHECK_DIFF_H

#include <stdio.h>

#include "lib/base/file.h"

/* Prints nothing if they are equal. Takes linear time, so the diff may not be the shortest. */
void jc_print_diff(struct jc_arena *arena, FILE *stream, struct jc_file before,
                   struct jc_file after);

#endif
