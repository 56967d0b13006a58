/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's releases, each as a number that sorts: 2205 for 22.05. */
#ifndef JC_SYNTAX_RELEASE_H
#define JC_SYNTAX_RELEASE_H

#include "lib/base/arena.h"

enum {
    JC_OLDEST_RELEASE = 2205,
    JC_NEWEST_RELEASE = 2605,
    JC_RELEASE_COUNT = 8
};

/* From the oldest to the newest. */
extern const int jc_releases[JC_RELEASE_COUNT];

/* "24.11". */
const char *jc_release_name(struct jc_arena *arena, int release);

/* Reads "24.11" or "24.11.5". Returns 0 for anything else. */
int jc_release_parse(const char *text);

/* The same, but the newest known release for NULL or anything else. */
int jc_release_or_newest(const char *text);

#endif
