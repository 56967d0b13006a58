/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps a rewritten request whole: the fields that sbatch derives from others, or that exclude one
 * another, follow those that a rule wrote. */
#ifndef JC_JOB_RECONCILE_H
#define JC_JOB_RECONCILE_H

#include "lib/job/request.h"

/* `edited` is `before` with the fields in `written` set by a rule. Those are left as they are. */
void jc_request_reconcile(const struct jc_request *before, struct jc_request *edited,
                          jc_fields written);

#endif
