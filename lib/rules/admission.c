#include "lib/rules/admission.h"

#include "lib/place/limits.h"

static bool in_allowed_group(const struct jc_partition *partition, const struct jc_user *user)
{
    JC_EACH (group, user->groups.items, user->groups.count)
        if (jc_strings_contain(partition->allow_groups, *group))
            return true;
    return !partition->allow_groups.count;
}

/* Slurm reads the deny list only where there is no allow list. `name` is NULL if not known. */
static bool is_allowed(struct jc_strings allow, struct jc_strings deny, const char *name)
{
    if (allow.count)
        return name && jc_strings_contain(allow, name);
    return !deny.count || (name && !jc_strings_contain(deny, name));
}

bool jc_may_suggest(const struct jc_partition *partition, const struct jc_user *user,
                    const struct jc_request *request)
{
    const char *account = request->account ? request->account : user->default_account;
    const char *qos = request->qos ? request->qos : user->default_qos;
    return !partition->closed && !partition->hidden && !partition->root_only &&
           !partition->needs_reservation && in_allowed_group(partition, user) &&
           is_allowed(partition->allow_accounts, partition->deny_accounts, account) &&
           is_allowed(partition->allow_qos, partition->deny_qos, qos);
}

bool jc_admits(const struct jc_partition *partition, const struct jc_request *request,
               struct jc_obstacle *obstacle)
{
    if (partition->needs_reservation && !request->reservation) {
        *obstacle = (struct jc_obstacle){.kind = JC_NEEDS_RESERVATION, .field = JC_FIELD_PARTITION};
        return false;
    }
    return jc_within_time_limit(partition, request, obstacle);
}
