/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs work in a process of its own. libslurm and hwloc end the process, or wait for minutes, where
 * we want an error. */
#ifndef JC_ADMIN_SUBPROCESS_H
#define JC_ADMIN_SUBPROCESS_H

#include "lib/base/file.h"

struct jc_task {
    /* Returns the bytes to hand back, or fails. Whatever else it changes is lost. */
    struct jc_file (*work)(struct jc_arena *arena, const void *context);
    const void *context;
    unsigned seconds;
    struct jc_position at;  /* of any failure */
    const char *if_late;    /* the message if `seconds` pass */
    const char *if_it_dies; /* the message if the process ends in some other way */
};

/* Returns what the work returned, or fails as it did. */
struct jc_file jc_run_in_subprocess(struct jc_arena *arena, const struct jc_task *task);

#endif
