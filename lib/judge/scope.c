#include "lib/judge/scope.h"

static struct jc_value known_text(const char *text, const char *fact)
{
    return text ? jc_text(text) : jc_unknown(fact);
}

static const struct jc_user *user_of(const void *context)
{
    return &((const struct jc_trial *)context)->facts->user;
}

static struct jc_value user_name(void *context, const void *record, const struct jc_member *member)
{
    (void)record, (void)member;
    return known_text(user_of(context)->name, "the user's name");
}

static struct jc_value user_uid(void *context, const void *record, const struct jc_member *member)
{
    (void)record, (void)member;
    int64_t uid = user_of(context)->uid;
    return uid == JC_UNSET ? jc_unknown("the user's id") : jc_whole(uid);
}

static struct jc_value user_groups(void *context, const void *record,
                                   const struct jc_member *member)
{
    (void)record;
    struct jc_trial *trial = context;
    struct jc_strings groups = trial->facts->user.groups;
    if (!groups.count)
        return jc_unknown("the user's groups");
    return member->type->item ? jc_texts(trial->arena, groups) : jc_text(groups.items[0]);
}

static const struct jc_member user_members[] = {
    {"name", &jc_text_type, user_name, .reads.needs = JC_NEEDS_USER_NAME},
    {"uid", &jc_number_type, user_uid, .reads = {0}},
    {"group", &jc_text_type, user_groups, .reads.needs = JC_NEEDS_GROUPS},
    {"groups", &jc_texts_type, user_groups, .reads.needs = JC_NEEDS_GROUPS},
};

const struct jc_type jc_user_record = {JC_KIND_RECORD, NULL, user_members, JC_COUNT(user_members)};

static struct jc_value partition_name(void *context, const void *record,
                                      const struct jc_member *member)
{
    (void)context, (void)member;
    return known_text(((const struct jc_destination *)record)->name, JC_CLUSTER_FACT);
}

static struct jc_value partition_number(void *context, const void *record,
                                        const struct jc_member *member)
{
    (void)context;
    const struct jc_partition *partition = ((const struct jc_destination *)record)->partition;
    if (!partition)
        return jc_unknown(JC_CLUSTER_FACT);
    return jc_whole(*(const int64_t *)(const void *)((const char *)partition + member->index));
}

#define PARTITION_NUMBER(name, type, field)                                                        \
    {                                                                                              \
        name, type, partition_number, .index = offsetof(struct jc_partition, field)                \
    }

static const struct jc_member partition_members[] = {
    {"name", &jc_text_type, partition_name, .reads = {0}},
    PARTITION_NUMBER("nodes", &jc_number_type, node_count),
    PARTITION_NUMBER("max_time", &jc_time_type, max_time),
    PARTITION_NUMBER("max_nodes", &jc_number_type, max_nodes),
};

const struct jc_type jc_partition_record = {JC_KIND_RECORD, NULL, partition_members,
                                            JC_COUNT(partition_members)};

static struct jc_value this_partition(void *context, const void *record,
                                      const struct jc_member *member)
{
    (void)record, (void)member;
    return (struct jc_value){.record = ((struct jc_trial *)context)->here};
}

const struct jc_type *jc_rule_scope(struct jc_arena *arena)
{
    const struct jc_member names[] = {
        {.name = "job", .type = jc_job_record(arena)},
        {.name = "given", .type = jc_given_record(arena)},
        {.name = "user", .type = &jc_user_record},
        {"partition", &jc_partition_record, this_partition,
         .reads.fields = JC_BIT(PARTITION) | JC_BIT(RESERVATION)},
    };
    struct jc_member *members = NULL;
    struct jc_type *scope = JC_NEW(arena, struct jc_type);
    JC_EACH (name, names, JC_COUNT(names))
        *JC_APPEND(arena, members, scope->member_count) = *name;
    scope->kind = JC_KIND_RECORD;
    scope->members = members;
    return scope;
}
