/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is asked of sacctmgr. */
#ifndef JC_LIVE_ACCOUNTING_H
#define JC_LIVE_ACCOUNTING_H
#include "lib/base/arena.h"

/* The "format=" word for QOS, or else for associations. */
const char *jc_accounting_format(struct jc_arena *arena, bool of_qos);

#endif
