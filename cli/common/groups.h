/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Groups that go by several names. */
#ifndef JC_COMMON_GROUPS_H
#define JC_COMMON_GROUPS_H
#include "lib/base/text.h"

/* Slurm admits a group's members by its id. jobcheck knows a user's groups by the one name that
 * each id gives, so a cluster file must have that name too. Returns those that are not among
 * `groups`. */
struct jc_strings jc_group_aliases(struct jc_arena *arena, struct jc_strings groups);

#endif
