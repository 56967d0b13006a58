/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's records of QOS, associations and reservations in the terms of lib/cluster, for the plugin
 * and jobcheck-admin alike. Results are copies, in the arena. */
#ifndef JC_ADAPTER_ACCOUNTING_H
#define JC_ADAPTER_ACCOUNTING_H

#include <slurm/slurm.h>
#include <slurm/slurmdb.h>

#include "lib/cluster/accounting.h"

/* What the numbers in those records stand for. */
struct jc_accounting_names {
    char *const *resources; /* by position */
    size_t resource_count;
    const slurmdb_qos_rec_t **qos;
    size_t qos_count;
    bool with_usage; /* also copy how much of each budget is spent */
};

/* The items of one of Slurm's lists, which may be NULL, and must not change meanwhile. */
const void **jc_list_items(struct jc_arena *arena, void *list, size_t *count);

struct jc_qos jc_translate_qos(struct jc_arena *arena, const slurmdb_qos_rec_t *qos,
                               const struct jc_accounting_names *names);

/* All but its parent. */
struct jc_association jc_translate_association(struct jc_arena *arena,
                                               const slurmdb_assoc_rec_t *association,
                                               const struct jc_accounting_names *names);

/* Call for each user's association once its parents are set, which this changes. */
void jc_drop_stale_limits(const struct jc_association *association);

/* NULL if there is no QOS with that id. */
const char *jc_qos_named_by(struct jc_arena *arena, const struct jc_accounting_names *names,
                            uint32_t id);

struct jc_reservation jc_translate_reservation(struct jc_arena *arena,
                                               const reserve_info_t *reservation);

#endif
