/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whose job is judged. */
#ifndef JC_JOBCHECK_USER_H
#define JC_JOBCHECK_USER_H

#include "lib/judge/facts.h"
#include "lib/judge/policy.h"

/* The user of that name, or with NULL the caller. Asks the name service, which may be slow, only
 * for what the policy reads. Fails on a name that neither this machine nor the cluster file has. */
struct jc_user jc_find_user(struct jc_arena *arena, const struct jc_policy *policy,
                            const char *name);

/* The same with all that the name service knows, and nothing else. Fails unless it has the user. */
struct jc_user jc_whole_user(struct jc_arena *arena, const char *name);

/* The group that a job of this user's would run as: this process's, or another user's primary one.
 * NULL if that is not known. */
const char *jc_group_of_job(struct jc_arena *arena, const struct jc_user *user);

#endif
