/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/records/accounts.h"

#include <stdio.h>

#include "adapter/compat.h"

static void keep_name(char *kept, const char *name)
{
    (void)snprintf(kept, JC_ACCOUNT_NAME_SIZE, "%s", name ? name : "");
}

static slurmdb_assoc_rec_t *find_association(uint32_t uid, const char *account,
                                             const char *partition)
{
    slurmdb_assoc_rec_t wanted = {
        .uid = uid, .acct = (char *)account, .partition = (char *)partition};
    slurmdb_assoc_rec_t *found = NULL;
    if (account)
        assoc_mgr_fill_in_assoc(acct_db_conn, &wanted, 0, &found, true);
    return found;
}

/* Told that the locks are held, Slurm's look-ups never fetch a missing list from slurmdbd. */
static bool read_defaults(uint32_t uid, const char *account, const char *partition,
                          struct jc_defaults *defaults)
{
    if (!assoc_mgr_user_list || !assoc_mgr_assoc_list || !assoc_mgr_qos_list)
        return false;
    slurmdb_user_rec_t user = {.uid = uid};
    assoc_mgr_fill_in_user(acct_db_conn, &user, 0, NULL, true);
    keep_name(defaults->account, user.default_acct);

    /* Slurm charges the default account for one that is not the user's, unless it refuses. */
    slurmdb_assoc_rec_t *association = find_association(uid, account, partition);
    if (!association)
        association = find_association(uid, user.default_acct, partition);
    slurmdb_qos_rec_t wanted = {0};
    slurmdb_qos_rec_t *qos = NULL;
    assoc_mgr_get_default_qos_info(association, &wanted);
    assoc_mgr_fill_in_qos(acct_db_conn, &wanted, 0, &qos, true);
    keep_name(defaults->qos, qos ? qos->name : NULL);
    return true;
}

void jc_accounts_find(const char *account, const char *partition, struct jc_defaults *defaults,
                      struct jc_user *user)
{
    user->default_account = user->default_qos = "";
    if (!slurm_with_slurmdbd())
        return;
    /* Slurm refuses a list of partitions where an association names one, so any of them will do. */
    char first[JC_ACCOUNT_NAME_SIZE];
    keep_name(first, partition ? partition : default_part_name);
    first[strcspn(first, ",")] = '\0';

    assoc_mgr_lock_t locks = {.assoc = READ_LOCK, .qos = READ_LOCK, .user = READ_LOCK};
    assoc_mgr_lock(&locks);
    bool known = read_defaults((uint32_t)user->uid, account, first, defaults);
    assoc_mgr_unlock(&locks);
    user->default_account = known ? defaults->account : NULL;
    user->default_qos = known ? defaults->qos : NULL;
}
