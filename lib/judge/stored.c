/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/stored.h"

#include "lib/job/update.h"
#include "lib/judge/eval_ctx.h"

struct jc_request jc_stored_job(struct jc_arena *arena, const struct jc_facts *facts,
                                const struct jc_request *accepted)
{
    struct jc_request job = *accepted;
    const struct jc_destination *destinations =
        jc_eval_without_rules(arena, facts, accepted)->destinations;
    if (!job.partition) {
        job.partition = destinations->name;
        job.defaulted |= JC_BIT(PARTITION);
    }
    job.time = jc_or_default(job.time, destinations->limits->default_time);
    if (!job.account)
        job.account = facts->user.default_account;
    if (!job.qos)
        job.qos =
            destinations->partition ? destinations->limits->qos_name : facts->user.default_qos;
    jc_request_tidy(&job);
    return job;
}

static jc_fields filled_in(const struct jc_partition *partition)
{
    bool whole_nodes = partition->exclusive || partition->allocation == JC_ALLOCATE_NODE;
    return (whole_nodes ? JC_BIT(SHARING) : 0) |
           (partition->min_nodes > 1 ? JC_BIT(MIN_NODES) : 0) |
           (partition->default_cpus_per_gpu ? JC_BIT(CPUS_PER_GPU) : 0) |
           (partition->memory.default_per_gpu ? JC_BIT(MEM_PER_GPU) : 0);
}

jc_fields jc_unsure_fields(const struct jc_policy *policy, const struct jc_cluster *cluster)
{
    jc_fields fields = JC_FIELDS_IN(JC_FILLED) | policy->rewritten;
    if (!cluster || cluster->settings.accounting)
        fields |= JC_BIT(ACCOUNT) | JC_BIT(QOS) | JC_BIT(WCKEY);
    for (size_t i = 0; cluster && i < cluster->partition_count; i++)
        fields |= filled_in(&cluster->partitions[i]);
    return fields;
}

jc_fields jc_unguarded_fields(const struct jc_policy *policy, const struct jc_cluster *cluster,
                              const struct jc_rule *rule)
{
    if (!rule->on_update || !(rule->reads.given & jc_unsure_fields(policy, cluster)))
        return 0;
    /* A queued job has its partition, so a reservation no longer chooses one. */
    jc_fields fields = rule->reads.fields & ~rule->reads.given & jc_updatable_fields();
    if (fields & JC_BIT(PARTITION))
        fields &= ~JC_BIT(RESERVATION);
    JC_EACH (check, policy->checks, policy->check_count)
        fields &= ~check->freezes;
    return fields;
}
