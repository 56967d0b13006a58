/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Users' names and groups. A thread of its own asks the name service, so that a slow one holds up
 * nobody for long. Answers are kept for a minute, and then serve on while they are renewed. */
#ifndef JC_PLUGIN_IDENTITY_IDENTITY_H
#define JC_PLUGIN_IDENTITY_IDENTITY_H

#include "lib/judge/facts.h"

/* Fills in `user`'s name and groups with copies in the arena, or leaves unknown what the name
 * service has failed to give. Returns false if it has yet to answer, so that asking again soon may
 * help. Waits a tenth of a second at most, and not at all while the service is known to be slow. */
bool jc_identity_find(struct jc_arena *arena, uint32_t uid, struct jc_user *user);

/* The same for the name of a group. */
bool jc_identity_find_group(struct jc_arena *arena, uint32_t gid, const char **name);

#endif
