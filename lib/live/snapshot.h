/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A live cluster's facts for one user, as a cluster file. It has a section `snapshot` of its own,
 * which says who that user is and what was not shown. */
#ifndef JC_LIVE_SNAPSHOT_H
#define JC_LIVE_SNAPSHOT_H
#include "lib/live/live.h"

struct jc_snapshot {
    struct jc_facts facts;
    struct jc_strings submit_plugins;
    struct jc_strings gaps;
};

/* `with_state` adds the user's jobs and the next maintenance, which are soon out of date. */
const char *jc_snapshot_write(struct jc_arena *arena, const struct jc_live *live,
                              const struct jc_user *user, bool with_state, int64_t now);

/* From any cluster file. Without that section, only `facts.cluster` is known. Fails at a mistake.
 */
struct jc_snapshot jc_snapshot_read(struct jc_arena *arena, const struct jc_cluster *cluster,
                                    int64_t now);

#endif
