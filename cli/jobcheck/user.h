/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Who is running jobcheck. */
#ifndef JC_JOBCHECK_USER_H
#define JC_JOBCHECK_USER_H

#include "lib/judge/facts.h"
#include "lib/judge/policy.h"

/* Asks the name service, which may be slow, only for what the policy reads. */
struct jc_user jc_calling_user(struct jc_arena *arena, const struct jc_policy *policy);

#endif
