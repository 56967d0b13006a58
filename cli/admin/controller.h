/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a running controller says of its cluster. */
#ifndef JC_ADMIN_CONTROLLER_H
#define JC_ADMIN_CONTROLLER_H

#include "lib/cluster/cluster.h"

/* Asks the controller that Slurm's own commands would. Fails if it has not answered in `seconds`.
 */
const struct jc_cluster *jc_controller_cluster(struct jc_arena *arena, unsigned seconds);

#endif
