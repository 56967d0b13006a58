/* A user's default account and QOS, from the controller's copy of the accounting database. Nothing
 * here asks slurmdbd, so it works while that is down. */
#ifndef JC_PLUGIN_ACCOUNTS_H
#define JC_PLUGIN_ACCOUNTS_H

#include "lib/judge/facts.h"

/* Fills in the defaults of `user`, who has a uid. The QOS is the one that Slurm would give a job of
 * this account (NULL for the default one) in this partition (NULL likewise, or a list). Both are ""
 * without slurmdbd, and unknown if the controller has never had a copy. */
void jc_accounts_find(struct jc_arena *arena, const char *account, const char *partition,
                      struct jc_user *user);

#endif
