/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's releases, each as a number that sorts: 2205 for 22.05. */
#ifndef JC_SYNTAX_RELEASE_H
#define JC_SYNTAX_RELEASE_H

#include "lib/base/arena.h"

/* From the oldest to the newest. A release that changes nothing needs only its number here. */
#define JC_RELEASES 2205, 2302, 2311, 2405, 2411, 2505, 2511, 2605

enum {
    JC_RELEASE_COUNT = sizeof((int[]){JC_RELEASES}) / sizeof(int),
    /* In a table, the last release of something that the newest one still has. */
    JC_CURRENT = 9999
};

extern const int jc_releases[JC_RELEASE_COUNT];

#define JC_OLDEST_RELEASE (jc_releases[0])
#define JC_NEWEST_RELEASE (jc_releases[JC_RELEASE_COUNT - 1])

/* "24.11". */
const char *jc_release_name(struct jc_arena *arena, int release);

/* Reads "24.11" or "24.11.5". Returns 0 for anything else. */
int jc_release_parse(const char *text);

/* The same, but the newest known release for NULL or anything else. */
int jc_release_or_newest(const char *text);

#endif
