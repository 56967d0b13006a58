/* SPDX-License-Identifier: GPL-2.0-or-later */
/* max-running: slurm.conf declares a pool of licences, each of as many units as a user may have
 * jobs running. Every user with a job borrows one of them, and each of their jobs takes one unit.
 */
#ifndef JC_PLUGIN_POOL_H
#define JC_PLUGIN_POOL_H

#include "plugin/call.h"

/* Finds the slot for a job whose own licences are `own`, or 0 if the policy has no pool. If there
 * is none to be had it logs why, and on_error decides: 0, or false with the call refused. */
bool jc_pool_borrow(struct jc_call *call, const char *own, uint32_t *slot);

/* False, with the call refused, if it asks for the pool's licences in a way that cannot be undone.
 */
bool jc_pool_guard(struct jc_call *call);

#endif
