/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The file that --history names. It is read once for all scripts, so it may be a pipe. */
#ifndef JC_JOBCHECK_HISTORY_H
#define JC_JOBCHECK_HISTORY_H

#include "lib/history/review.h"

struct jc_history {
    const struct jc_run *last; /* NULL if it has no job that started */
};

/* "-" is standard input, unless that is among `scripts` too. NULL gives NULL. */
const struct jc_history *jc_history_load(struct jc_arena *arena, const char *path,
                                         struct jc_strings scripts);

#endif
