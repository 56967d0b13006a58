/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A user's default account and QOS, from the controller's copy of the accounting database. Nothing
 * here asks slurmdbd, so it works while that is down. */
#ifndef JC_PLUGIN_RECORDS_ACCOUNTS_H
#define JC_PLUGIN_RECORDS_ACCOUNTS_H

#include "lib/judge/facts.h"

/* No name in the accounting database is longer than this. */
enum {
    JC_ACCOUNT_NAME_SIZE = 256
};

/* Filled in under Slurm's locks, where an arena must not be used: a failure would jump out. */
struct jc_defaults {
    char account[JC_ACCOUNT_NAME_SIZE];
    char qos[JC_ACCOUNT_NAME_SIZE];
};

/* Sets the default account and QOS of `user`, whose uid must be set. The texts are kept in
 * `defaults`. The QOS is the one that Slurm would give a job of this account in this partition.
 * Either may be NULL for the default, and `partition` may be a list. Both results are "" without
 * slurmdbd, and NULL if the controller has never had a copy of the database. */
void jc_accounts_find(const char *account, const char *partition, struct jc_defaults *defaults,
                      struct jc_user *user);

#endif
