/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The groups that a user is in. getgrouplist() says nothing of a source that is down, and just
 * leaves its groups out, so this also asks each source that nsswitch.conf names. */
#ifndef JC_PLUGIN_IDENTITY_GROUPS_H
#define JC_PLUGIN_IDENTITY_GROUPS_H

#include <sys/types.h>

#include "lib/base/arena.h"

struct jc_gids {
    gid_t *items;
    size_t count;
    bool partial; /* a source that has never answered did not now either, which is logged */
};

/* The user's groups besides `primary`. Fails if a source is down that has answered before, or says
 * itself that it is down for the moment. May wait for ever. One thread alone may call this. */
struct jc_gids jc_secondary_groups(struct jc_arena *arena, const char *user, gid_t primary);

#endif
