/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/scope.h"

#include "lib/judge/state.h"

static const struct jc_user *user_of(const void *context)
{
    return &((const struct jc_eval_ctx *)context)->facts->user;
}

static struct jc_value user_name(void *context, const void *record, const struct jc_member *member)
{
    (void)record, (void)member;
    const char *name = user_of(context)->name;
    return name ? jc_text(name) : jc_unknown("the user's name");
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
    struct jc_eval_ctx *eval = context;
    struct jc_strings groups = eval->facts->user.groups;
    if (!groups.count)
        return jc_unknown("the user's groups");
    return member->type->item ? jc_texts(eval->arena, groups) : jc_text(groups.items[0]);
}

struct jc_value jc_accounting_default(const struct jc_eval_ctx *eval, const char *value)
{
    const struct jc_cluster *cluster = eval->facts->cluster;
    if (value || (cluster && !cluster->settings.accounting))
        return jc_text(jc_recase(eval->arena, value ? value : "", true));
    return jc_unknown("the user's defaults from the accounting database");
}

static struct jc_value user_default(void *context, const void *record,
                                    const struct jc_member *member)
{
    (void)record;
    const struct jc_user *user = user_of(context);
    return jc_accounting_default(context, member->index == JC_FIELD_QOS ? user->default_qos
                                                                        : user->default_account);
}

static struct jc_value user_jobs(void *context, const void *record, const struct jc_member *member)
{
    (void)record, (void)member;
    int64_t jobs = ((const struct jc_eval_ctx *)context)->facts->active_jobs;
    return jobs == JC_UNSET ? jc_unknown("the number of the user's jobs") : jc_whole(jobs);
}

static const struct jc_member user_members[] = {
    {"name", &jc_text_type, user_name, .reads.needs = JC_NEEDS_USER_NAME, .names = "user"},
    {"uid", &jc_number_type, user_uid, .reads = {0}},
    {"group", &jc_text_type, user_groups, .reads.needs = JC_NEEDS_GROUPS},
    {"groups", &jc_texts_type, user_groups, .reads.needs = JC_NEEDS_GROUPS},
    {"default_account", &jc_text_type, user_default, .reads.needs = JC_NEEDS_ACCOUNTING,
     .index = JC_FIELD_ACCOUNT, .names = "account"},
    {"default_qos", &jc_text_type, user_default, .reads.needs = JC_NEEDS_ACCOUNTING,
     .index = JC_FIELD_QOS, .names = "QOS"},
    {"jobs", &jc_number_type, user_jobs, .reads.needs = JC_NEEDS_JOB_COUNT},
};

static const struct jc_type user_record = {JC_KIND_RECORD, NULL, user_members,
                                           JC_COUNT(user_members)};

static struct jc_value this_partition(void *context, const void *record,
                                      const struct jc_member *member)
{
    (void)record, (void)member;
    return (struct jc_value){.record = ((struct jc_eval_ctx *)context)->here};
}

/* An evaluation of the job as it was, in the partition being judged if it could land there. */
static struct jc_value old_job(void *context, const void *record, const struct jc_member *member)
{
    (void)record, (void)member;
    const struct jc_eval_ctx *eval = context;
    if (!eval->stored)
        return jc_unknown(NULL);
    struct jc_eval_ctx *old = JC_NEW(eval->arena, struct jc_eval_ctx);
    *old = *eval;
    jc_eval_set_job(old, eval->stored);
    JC_EACH (destination, old->destinations, old->destination_count) {
        if (jc_equal(destination->name, eval->here->name))
            old->here = destination;
    }
    return (struct jc_value){.record = old};
}

/* A destination is made anew whenever the job changes, so a value that it keeps is never stale. */
static struct jc_value named_value(void *context, const void *record,
                                   const struct jc_member *member)
{
    (void)record;
    struct jc_eval_ctx *eval = context;
    struct jc_destination *here = eval->here;
    if (!here->named)
        here->named = JC_NEW_ARRAY(eval->arena, const struct jc_value *, eval->policy->let_count);
    if (!here->named[member->index]) {
        struct jc_value *value = JC_NEW(eval->arena, struct jc_value);
        *value = jc_eval_expr(eval, member->definition);
        here->named[member->index] = value;
    }
    return *here->named[member->index];
}

struct jc_member jc_named_expression(const struct jc_expr *expr, struct jc_reads reads,
                                     size_t index)
{
    struct jc_member member = jc_expr_as_member(expr);
    member.get = member.definition ? named_value : NULL;
    member.reads = reads;
    member.index = index;
    return member;
}

struct jc_type *jc_rule_scope(struct jc_arena *arena)
{
    const struct jc_type *job = jc_job_record(arena);
    const struct jc_member names[] = {
        {.name = "job", .type = job},
        {.name = "given", .type = jc_given_record(arena, job)},
        {"old", job, old_job, .reads.needs = JC_NEEDS_OLD_JOB},
        {.name = "user", .type = &user_record},
        {"partition", &jc_partition_record, this_partition, .reads = JC_READS_PARTITION},
        {.name = "cluster", .type = &jc_cluster_record},
    };
    struct jc_type *scope = jc_record_type(arena);
    JC_EACH (name, names, JC_COUNT(names))
        jc_add_member(arena, scope, *name);
    return scope;
}
