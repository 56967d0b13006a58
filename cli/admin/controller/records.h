/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The controller's licences, QOS, associations and reservations. They come from its own copy, which
 * is what it enforces even while slurmdbd is down. Call only in the process that ask.h starts. */
#ifndef JC_ADMIN_CONTROLLER_RECORDS_H
#define JC_ADMIN_CONTROLLER_RECORDS_H
#include <slurm/slurm.h>

#include "lib/cluster/cluster.h"

/* Appends a cluster file's sections for them. Associations and reservations name people, and are
 * left out unless `with_accounts`, or if PrivateData hides some from the caller. */
void jc_write_controller_records(struct jc_buffer *out, const slurm_conf_t *conf,
                                 const struct jc_cluster_settings *settings, bool with_accounts);

#endif
