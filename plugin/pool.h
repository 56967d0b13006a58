/* SPDX-License-Identifier: GPL-2.0-or-later */
/* max-running: slurm.conf declares a pool of licences, each of as many units as a user may have
 * jobs running. Every user with a job borrows one of them, and each of their jobs takes one unit.
 */
#ifndef JC_PLUGIN_POOL_H
#define JC_PLUGIN_POOL_H

#include "plugin/call.h"

/* Sets `slot` for a job whose own licences are `own`. It is 0 if the policy has no pool. If no slot
 * can be had, on_error decides: either the reason is logged and `slot` is 0, or the call is refused
 * and this returns false. */
bool jc_pool_borrow(struct jc_call *call, const char *own, uint32_t *slot);

/* Refuses the call and returns false if --tres-per-task names a licence of the pool. The plugin
 * removes such names from --licenses, but not from there. */
bool jc_pool_guard(struct jc_call *call);

#endif
