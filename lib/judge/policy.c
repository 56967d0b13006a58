/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/policy.h"

#include <inttypes.h>
#include <stdio.h>

struct jc_policy *jc_policy_copy(struct jc_arena *arena, const struct jc_policy *policy)
{
    size_t rewrites = policy->rewrite_count;
    struct jc_policy *copy = JC_NEW(arena, struct jc_policy);
    *copy = *policy;
    copy->rewrites = JC_NEW_ARRAY(arena, struct jc_rule, rewrites + policy->check_count);
    copy->checks = copy->rewrites + rewrites;
    for (size_t i = 0; i < rewrites + policy->check_count; i++)
        copy->rewrites[i] = i < rewrites ? policy->rewrites[i] : policy->checks[i - rewrites];
    return copy;
}

struct jc_version_text jc_policy_version(const struct jc_policy *policy)
{
    size_t audited = 0;
    JC_EACH (rule, policy->rewrites, policy->rewrite_count)
        audited += rule->mode == JC_MODE_AUDIT;
    JC_EACH (rule, policy->checks, policy->check_count)
        audited += rule->mode == JC_MODE_AUDIT;
    bool only_audits = audited > 0 && audited == policy->rewrite_count + policy->check_count;
    struct jc_version_text version;
    snprintf(version.text, sizeof version.text, "fingerprint=%08" PRIx32 " mode=%s audited=%zu",
             policy->fingerprint, only_audits ? "audit" : "enforce", audited);
    return version;
}

int64_t jc_policy_network(const struct jc_policy *policy, const struct jc_partition *partition)
{
    int64_t speed = 0;
    JC_EACH (network, policy->networks, policy->network_count) {
        if (!network->partition)
            speed = network->speed;
        else if (partition && jc_equal(network->partition, partition->name))
            return network->speed;
    }
    if (speed || !partition || !policy->cluster)
        return speed;

    /* The controller knows nothing of networks, so this comes from the file even in the plugin. */
    const struct jc_partition *filed = jc_cluster_partition(policy->cluster, partition->name);
    for (size_t i = 0; filed && i < filed->kind_count; i++) {
        int64_t link = filed->kinds[i]->hardware.topology.network;
        if (link && (!speed || link < speed))
            speed = link;
    }
    return speed;
}
