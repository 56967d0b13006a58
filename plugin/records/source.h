/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The controller's own copy of the accounting database, its licences and its reservations, as a
 * source of records for one call. Nothing here asks slurmdbd, so it works while that is down, and a
 * change made with sacctmgr holds as soon as the controller has been told of it. */
#ifndef JC_PLUGIN_RECORDS_SOURCE_H
#define JC_PLUGIN_RECORDS_SOURCE_H

#include "lib/judge/facts.h"

enum {
    JC_REMEMBERED_ACCOUNTS = 1024,
    JC_REMEMBERED_NAME_BYTES = 64
};

/* Slurm finds a user by going through them all, and an association by a hash. So the default
 * account that each uid last had is remembered, and used if its association is still marked as the
 * default. */
struct jc_default_accounts {
    char by_uid[JC_REMEMBERED_ACCOUNTS][JC_REMEMBERED_NAME_BYTES];
};

/* Sets `facts->source`, and the defaults of the user, who has a uid. Those are "" without slurmdbd,
 * and unknown if the controller has never had a copy. The source lasts as long as the arena. */
void jc_attach_record_source(struct jc_arena *arena, struct jc_facts *facts,
                             struct jc_default_accounts *remembered);

#endif
