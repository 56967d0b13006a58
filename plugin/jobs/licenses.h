/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The pool's licence in a job's list of licences. A slot is a licence's number in the pool. */
#ifndef JC_PLUGIN_JOBS_LICENSES_H
#define JC_PLUGIN_JOBS_LICENSES_H

#include "lib/base/text.h"

const char *jc_slot_name(struct jc_arena *arena, uint32_t slot);

/* The first slot that `licenses`, which may be NULL, names. 0 if it names none. */
uint32_t jc_slot_in(const char *licenses);

/* `licenses` without any of the pool's, which leaves the user's own as they were written. NULL if
 * there are none. */
const char *jc_own_licenses(struct jc_arena *arena, const char *licenses);

/* The user's own licences, which may be NULL, and one unit of `slot` unless that is 0. */
const char *jc_licenses_with_slot(struct jc_arena *arena, const char *own, uint32_t slot);

#endif
