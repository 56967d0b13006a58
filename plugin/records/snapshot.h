/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cluster with its memory, shared by the calls that judge jobs and by a thread that logs its
 * fingerprint. The fingerprint is made from the text of a whole cluster file, and writing that is
 * too slow to do under Slurm's locks. */
#ifndef JC_PLUGIN_RECORDS_SNAPSHOT_H
#define JC_PLUGIN_RECORDS_SNAPSHOT_H

#include <stdatomic.h>

#include "lib/cluster/cluster.h"

struct jc_snapshot {
    struct jc_arena arena;
    const struct jc_cluster *cluster; /* for the creator to build in `arena` */
    atomic_int owners;
};

/* NULL if memory ran out. The last owner's release frees it; releasing NULL does nothing. */
struct jc_snapshot *jc_snapshot_create(void);
void jc_snapshot_release(struct jc_snapshot *snapshot);

/* Has "the cluster has ..." logged soon, so that an administrator can tell whether the cluster file
 * is current. Of several snapshots that wait for the thread, only the newest is logged. */
void jc_snapshot_log(struct jc_snapshot *snapshot);

/* Waits for that line, and ends the thread. */
void jc_snapshot_stop_logging(void);

#endif
