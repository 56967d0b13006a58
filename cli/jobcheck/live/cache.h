/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A snapshot of the cluster that is kept for a few minutes, where only its user can read it. A
 * cache that cannot be read or written is simply not used. */
#ifndef JC_JOBCHECK_LIVE_CACHE_H
#define JC_JOBCHECK_LIVE_CACHE_H
#include "lib/live/snapshot.h"

/* False if there is none that is fresh and whole. */
bool jc_cache_read(struct jc_arena *arena, const char *user, struct jc_snapshot *snapshot);

void jc_cache_write(struct jc_arena *arena, const char *user, const char *snapshot);

#endif
