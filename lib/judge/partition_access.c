/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/partition_access.h"

#include <string.h>
#include <strings.h>

#include "lib/judge/account_fit.h"
#include "lib/place/limits.h"
#include "lib/syntax/array.h"

static bool in_allowed_group(const struct jc_partition *partition, const struct jc_user *user)
{
    JC_EACH (group, user->groups.items, user->groups.count)
        if (jc_strings_contain(partition->allow_groups, *group) ||
            jc_strings_contain(partition->group_aliases, *group))
            return true;
    /* Slurm goes by a group's id, which may have several names (validate_group, 22.05 to 26.05). */
    JC_EACH (uid, partition->allow_uids, partition->allow_uid_count)
        if (*uid == user->uid)
            return true;
    return !partition->allow_groups.count;
}

/* Whether `name` is surely allowed. It is NULL if not known. As in part_policy_valid_acct() and
 * part_policy_valid_qos(), the deny list counts only where there is no allow list. */
static bool is_allowed(struct jc_strings allow, struct jc_strings deny, const char *name)
{
    if (allow.count)
        return name && jc_strings_contain(allow, name);
    return !deny.count || (name && !jc_strings_contain(deny, name));
}

/* Whether `name` is surely barred. The database keeps names in lower case, and releases differ on
 * whether a partition's list must match in case. So a difference of case never bars a job. */
static bool is_barred(struct jc_strings allow, struct jc_strings deny, const char *name)
{
    if (!name || !*name || strpbrk(name, ",ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        return false;
    JC_EACH (allowed, allow.items, allow.count)
        if (strcasecmp(*allowed, name) == 0)
            return false;
    return allow.count || jc_strings_contain(deny, name);
}

/* From 23.02 a partition's lists cover sub-accounts, but count only where associations are enforced
 * (part_policy_valid_acct). A release that is not known gets the benefit of the doubt. */
static bool account_is_barred(const struct jc_facts *facts, const struct jc_limits *limits)
{
    const struct jc_cluster_settings *settings = &facts->cluster->settings;
    const struct jc_partition *partition = limits->partition;
    const struct jc_association *association = limits->association;
    bool is_literal = facts->cluster->quirks & JC_QUIRK_LITERAL_ACCOUNTS;
    if (!is_literal && partition->allow_accounts.count)
        return jc_reaches_root(association) && settings->enforces_associations &&
               !jc_is_under(association, partition->allow_accounts);
    /* With no database, 22.05 finds no account for any job, so any AllowAccounts bars it. This is
     * trusted only in the controller, because a cluster file may simply not mention accounting. */
    if (!settings->accounting && facts->live)
        return partition->allow_accounts.count;
    if (!settings->enforces_associations && !(is_literal && association))
        return false;
    return is_barred(partition->allow_accounts, partition->deny_accounts, limits->account_name) ||
           (!is_literal && settings->slurm_version &&
            jc_is_under(association, partition->deny_accounts));
}

static bool qos_is_barred(const struct jc_facts *facts, const struct jc_limits *limits,
                          const struct jc_request *request)
{
    const char *name = facts->cluster->settings.enforces_associations ? request->qos : NULL;
    return is_barred(limits->partition->allow_qos, limits->partition->deny_qos,
                     limits->qos ? limits->qos->name : name);
}

static bool is_open_to_user(const struct jc_facts *facts, const struct jc_partition *partition,
                            const struct jc_request *request, struct jc_obstacle *obstacle)
{
    const struct jc_user *user = &facts->user;
    if (partition->needs_reservation && !request->reservation)
        return jc_blame(obstacle, JC_NEEDS_RESERVATION, JC_FIELD_PARTITION, NULL);
    if (facts->by_administrator || user->uid == 0 || user->uid == JC_UNSET)
        return true;
    if (partition->root_only)
        return jc_blame(obstacle, JC_ROOT_ONLY, JC_FIELD_PARTITION, NULL);
    if (user->groups.count && !in_allowed_group(partition, user))
        return jc_blame(obstacle, JC_GROUP_BARRED, JC_FIELD_PARTITION, NULL);
    return true;
}

bool jc_may_use(const struct jc_facts *facts, const struct jc_limits *limits,
                const struct jc_request *request, struct jc_obstacle *obstacle)
{
    const struct jc_partition *partition = limits->partition;
    if (partition->closed)
        return jc_blame(obstacle, JC_PARTITION_CLOSED, JC_FIELD_PARTITION, NULL);
    if (!is_open_to_user(facts, partition, request, obstacle))
        return false;
    if (account_is_barred(facts, limits)) {
        bool to_blame = facts->cluster->settings.enforces_associations || limits->association;
        return jc_blame(obstacle, JC_ACCOUNT_BARRED,
                        to_blame ? JC_FIELD_ACCOUNT : JC_FIELD_PARTITION,
                        to_blame ? limits->account_name : NULL);
    }
    return !qos_is_barred(facts, limits, request) ||
           jc_blame(obstacle, JC_QOS_BARRED, JC_FIELD_QOS, limits->qos_name);
}

bool jc_may_head_list(const struct jc_facts *facts, const struct jc_partition *partition,
                      const struct jc_request *request, struct jc_obstacle *obstacle)
{
    struct jc_obstacle barred;
    if (request->max_nodes != JC_UNSET || partition->closed ||
        is_open_to_user(facts, partition, request, &barred) ||
        !(facts->cluster->quirks &
          (barred.kind == JC_GROUP_BARRED ? JC_QUIRK_GROUP_ENDS_LIST : JC_QUIRK_ACCESS_ENDS_LIST)))
        return true;
    *obstacle = barred;
    return false;
}

bool jc_may_suggest(const struct jc_facts *facts, const struct jc_limits *limits,
                    const struct jc_request *request)
{
    const struct jc_partition *partition = limits->partition;
    struct jc_obstacle obstacle;
    return !partition->closed && !partition->hidden && !partition->root_only &&
           (!partition->needs_reservation || limits->reservation) &&
           in_allowed_group(partition, &facts->user) &&
           (jc_reaches_root(limits->association) ||
            is_allowed(partition->allow_accounts, partition->deny_accounts,
                       limits->account_name)) &&
           is_allowed(partition->allow_qos, partition->deny_qos,
                      limits->qos ? limits->qos->name : limits->qos_name) &&
           !account_is_barred(facts, limits) && jc_may_charge(facts, limits, request, &obstacle);
}

bool jc_admits(const struct jc_facts *facts, const struct jc_limits *limits,
               const struct jc_request *request, struct jc_obstacle *obstacle)
{
    return jc_may_use(facts, limits, request, obstacle) &&
           jc_within_time_limit(limits, request, obstacle);
}

bool jc_within_array_limit(struct jc_arena *arena, const struct jc_facts *facts,
                           const struct jc_request *request, struct jc_obstacle *obstacle)
{
    int64_t size = facts->cluster->settings.max_array_size;
    struct jc_array array;
    if (!request->array || jc_array_parse(arena, request->array, &array) || array.highest < size)
        return true;
    *obstacle = (struct jc_obstacle){.kind = JC_OVER_MAX_ARRAY_SIZE,
                                     .field = JC_FIELD_ARRAY,
                                     .asked = array.highest,
                                     .most = size};
    return false;
}
