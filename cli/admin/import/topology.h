/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What hwloc knows of a node. No other file calls hwloc. */
#ifndef JC_ADMIN_IMPORT_TOPOLOGY_H
#define JC_ADMIN_IMPORT_TOPOLOGY_H

#include "lib/cluster/cluster.h"

/* From the XML that lstopo writes, or from this machine if `path` is NULL. Fails on bad XML. */
struct jc_topology jc_topology_read(struct jc_arena *arena, const char *path);

#endif
