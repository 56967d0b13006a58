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

/* Finds the default QOS as _determine_and_validate_qos() does. Slurm's look-ups are told that the
 * locks are held, so they never fetch a missing list from slurmdbd. */
static bool read_defaults(uint32_t uid, const char *account, const char *partition,
                          struct jc_defaults *defaults)
{
    if (!assoc_mgr_user_list || !assoc_mgr_assoc_list || !assoc_mgr_qos_list)
        return false;
    slurmdb_user_rec_t user = {.uid = uid};
    assoc_mgr_fill_in_user(acct_db_conn, &user, 0, NULL, true);
    keep_name(defaults->account, user.default_acct);

    /* If the account is not the user's, _job_create() either refuses the job or falls back to the
     * default account. */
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
    /* _find_part_assoc() makes Slurm refuse a list of partitions if an association names one of
     * them. So in a list that is accepted, the first is as good as any. */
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
