/* SPDX-License-Identifier: GPL-2.0-or-later */
/* `cluster`, and the record of a partition, which is a struct jc_destination. */
#include "lib/judge/partition_access.h"
#include "lib/judge/scope.h"
#include "lib/judge/state.h"
#include "lib/place/cpus.h"

enum fact {
    IS_DEFAULT,
    NODES,
    MAX_NODES,
    MAX_TIME,
    CPUS,
    MEM,
    GPUS,
    GPU_TYPES,
    FEATURES,
    FITS,
    ALLOWED
};

static int64_t most_on_a_node(const struct jc_partition *partition, enum fact fact)
{
    int64_t most = 0;
    JC_EACH (kind, partition->kinds, partition->kind_count) {
        const struct jc_hardware *node = &(*kind)->hardware;
        if (fact == GPUS)
            most = jc_max(most, jc_gres_count(node->gres, "gpu", NULL));
        else
            most =
                jc_max(most, fact == MEM ? jc_node_memory(node) : node->cpus - node->reserved_cpus);
    }
    return most;
}

static struct jc_value names_on_nodes(struct jc_arena *arena, const struct jc_partition *partition,
                                      enum fact fact)
{
    struct jc_table names = {0};
    JC_EACH (kind, partition->kinds, partition->kind_count) {
        const struct jc_hardware *node = &(*kind)->hardware;
        for (size_t i = 0; fact == FEATURES && i < node->features.count; i++)
            jc_table_put(arena, &names, node->features.items[i], jc_flag(true));
        JC_EACH (gres, node->gres.items, node->gres.count) {
            if (fact == GPU_TYPES && gres->type && jc_equal(gres->name, "gpu"))
                jc_table_put(arena, &names, gres->type, jc_flag(true));
        }
    }
    return jc_list(names.keys, names.values.count);
}

/* A rule may ask for every partition's, once for each partition of the job. */
static struct jc_value recall_names(struct jc_eval_ctx *eval, const struct jc_partition *partition,
                                    enum fact fact)
{
    const struct jc_cluster *cluster = eval->facts->cluster;
    struct jc_eval_memo *memo = eval->memo;
    if (!memo->names_on_nodes)
        memo->names_on_nodes =
            JC_NEW_ARRAY(eval->arena, const struct jc_value *, 2 * cluster->partition_count);
    const struct jc_value **known =
        &memo->names_on_nodes[2 * (partition - cluster->partitions) + (fact == FEATURES)];
    if (!*known) {
        struct jc_value *names = JC_NEW(eval->arena, struct jc_value);
        *names = names_on_nodes(eval->arena, partition, fact);
        *known = names;
    }
    return **known;
}

static bool fits(struct jc_eval_ctx *eval, const struct jc_partition *partition)
{
    const struct jc_limits *limits = jc_eval_limits(eval, partition, eval->job);
    int64_t time = jc_or_default(eval->job->time_min, eval->job->time);
    return partition->kind_count && time <= limits->max_time &&
           jc_eval_place(eval, partition, eval->job).fit != JC_NEVER_FITS;
}

/* `index` is the fact. */
static struct jc_value partition_fact(void *context, const void *record,
                                      const struct jc_member *member)
{
    struct jc_eval_ctx *eval = context;
    const struct jc_partition *partition = ((const struct jc_destination *)record)->partition;
    enum fact fact = (enum fact)member->index;
    if (!partition)
        return jc_unknown(JC_CLUSTER_FACT);
    switch (fact) {
    case IS_DEFAULT:
        return jc_flag(partition->is_default);
    case NODES:
        return jc_whole(partition->node_count);
    case MAX_NODES:
        return jc_whole(partition->max_nodes);
    case MAX_TIME:
        return jc_whole(partition->max_time);
    case GPU_TYPES:
    case FEATURES:
        return recall_names(eval, partition, fact);
    case FITS:
        return jc_flag(fits(eval, partition));
    case ALLOWED:
        return jc_flag(
            jc_may_suggest(eval->facts, jc_eval_limits(eval, partition, eval->job), eval->job));
    default:
        return jc_whole(most_on_a_node(partition, fact));
    }
}

static struct jc_value partition_name(void *context, const void *record,
                                      const struct jc_member *member)
{
    (void)context, (void)member;
    const char *name = ((const struct jc_destination *)record)->name;
    return name ? jc_text(name) : jc_unknown(JC_CLUSTER_FACT);
}

static const struct jc_member partition_members[] = {
    {"name", &jc_text_type, partition_name, .names = "partition"},
    {"default", &jc_flag_type, partition_fact, .index = IS_DEFAULT},
    {"nodes", &jc_number_type, partition_fact, .index = NODES},
    {"max_nodes", &jc_number_type, partition_fact, .index = MAX_NODES},
    {"max_time", &jc_time_type, partition_fact, .index = MAX_TIME},
    {"cpus", &jc_number_type, partition_fact, .index = CPUS},
    {"mem", &jc_size_type, partition_fact, .index = MEM},
    {"gpus", &jc_number_type, partition_fact, .index = GPUS},
    {"gpu_types", &jc_texts_type, partition_fact, .index = GPU_TYPES, .names = "GPU type"},
    {"features", &jc_texts_type, partition_fact, .index = FEATURES, .names = "feature"},
    {"fits",
     &jc_flag_type,
     partition_fact,
     {JC_SHAPE_FIELDS | JC_BIT(TIME) | JC_BIT(TIME_MIN), .recorded = JC_SIZE_FIELDS},
     .index = FITS},
    {"allowed",
     &jc_flag_type,
     partition_fact,
     {JC_BIT(ACCOUNT) | JC_BIT(QOS), JC_NEEDS_GROUPS | JC_NEEDS_ACCOUNTING},
     .index = ALLOWED},
};

const struct jc_type jc_partition_record = {JC_KIND_RECORD, NULL, partition_members,
                                            JC_COUNT(partition_members)};

static const struct jc_type partitions_type = {.kind = JC_KIND_LIST, .item = &jc_partition_record};

static struct jc_value all_partitions(struct jc_arena *arena, const struct jc_cluster *cluster)
{
    size_t count = cluster->partition_count;
    struct jc_destination *records = JC_NEW_ARRAY(arena, struct jc_destination, count);
    struct jc_value *items = JC_NEW_ARRAY(arena, struct jc_value, count);
    for (size_t i = 0; i < count; i++) {
        records[i] = (struct jc_destination){cluster->partitions[i].name, &cluster->partitions[i]};
        items[i].record = &records[i];
    }
    return jc_list(items, count);
}

enum cluster_fact {
    NAME,
    PARTITIONS,
    DEFAULT_PARTITION
};

static struct jc_value cluster_fact(void *context, const void *record,
                                    const struct jc_member *member)
{
    (void)record;
    const struct jc_eval_ctx *eval = context;
    const struct jc_cluster *cluster = eval->facts->cluster;
    if (!cluster)
        return jc_unknown(JC_CLUSTER_FACT);
    if (member->index == PARTITIONS)
        return all_partitions(eval->arena, cluster);
    if (member->index == NAME)
        return jc_text(cluster->settings.name);
    return jc_text(cluster->default_partition ? cluster->default_partition->name : NULL);
}

static struct jc_value until_maintenance(void *context, const void *record,
                                         const struct jc_member *member)
{
    (void)record, (void)member;
    int64_t minutes = ((const struct jc_eval_ctx *)context)->facts->until_maintenance;
    return minutes == JC_UNSET ? jc_unknown("the time of the next maintenance") : jc_whole(minutes);
}

static struct jc_value now(void *context, const void *record, const struct jc_member *member)
{
    (void)record, (void)member;
    int64_t seconds = ((const struct jc_eval_ctx *)context)->facts->now;
    return seconds == JC_UNSET ? jc_unknown(JC_TIME_FACT) : jc_whole(seconds);
}

static const struct jc_member cluster_members[] = {
    {"now", &jc_number_type, now, .reads.needs = JC_NEEDS_TIME},
    {"name", &jc_text_type, cluster_fact, .index = NAME},
    {"partitions", &partitions_type, cluster_fact, .index = PARTITIONS},
    {"default_partition", &jc_text_type, cluster_fact, .index = DEFAULT_PARTITION,
     .names = "partition"},
    {"until_maintenance", &jc_time_type, until_maintenance, .reads.needs = JC_NEEDS_MAINTENANCE},
};

const struct jc_type jc_cluster_record = {JC_KIND_RECORD, NULL, cluster_members,
                                          JC_COUNT(cluster_members)};
