/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a running controller says of its cluster, itself and its jobs. Each function asks the
 * controller that Slurm's own commands would, and fails if it has not answered in `seconds`. */
#ifndef JC_ADMIN_CONTROLLER_CONTROLLER_H
#define JC_ADMIN_CONTROLLER_CONTROLLER_H

#include "cli/admin/site_conf.h"
#include "lib/cluster/cluster.h"

/* SLURM_VERSION_NUMBER, of the libslurm that this program was built for. */
extern const unsigned jc_built_for_slurm;

/* `with_accounts` adds the associations and reservations, unless PrivateData hides some. */
const struct jc_cluster *jc_controller_cluster(struct jc_arena *arena, unsigned seconds,
                                               bool with_accounts);

/* The settings that bear on jobcheck, under slurm.conf's keys, with SLURM_VERSION and SLURM_CONF.
 */
const struct jc_site_conf *jc_controller_settings(struct jc_arena *arena, unsigned seconds);

/* Fails unless that controller, counted from 0 for the primary, answers. */
void jc_controller_ping(struct jc_arena *arena, unsigned seconds, int index);

/* The job records that carry a licence of the pool. */
struct jc_pool_use {
    int64_t users;
    int64_t blocked;         /* how many wait for a licence */
    struct jc_strings names; /* each once */
};

struct jc_pool_use jc_controller_pool_use(struct jc_arena *arena, unsigned seconds);

#endif
