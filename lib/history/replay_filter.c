/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/replay_filter.h"

#include "lib/judge/eval_ctx.h"

#define CPUS JC_BIT(TOTAL_CPUS)
#define SIZE (JC_BIT(PARTITION) | CPUS | JC_BIT(MIN_NODES))

struct need {
    const char *name;
    struct jc_knowledge of;
};

/* The names after `job.` and `given.` that are not simply a field's. Any other that is no field is
 * known only from a whole command line. */
static const struct need names[] = {
    {"cpus", {SIZE, JC_SIZE_FIELDS}},
    {"nodes", {SIZE, JC_NODE_FIELDS}},
    {"mem", {SIZE | JC_BIT(MEM), JC_MEMORY_FIELDS}},
    {"mem_per_cpu", {SIZE | JC_BIT(MEM), JC_MEMORY_FIELDS}},
    {"gpus", {JC_BIT(GRES_PER_JOB), JC_GRES_FIELDS}},
    {"gres_per_job", {JC_GRES_FIELDS, JC_GRES_FIELDS}},
    {"partitions", {JC_BIT(PARTITION), JC_BIT(PARTITION)}},
    {"features", {JC_BIT(CONSTRAINT), JC_BIT(CONSTRAINT)}},
    {"exclusive", {JC_BIT(SHARING), JC_BIT(SHARING)}},
    {"array_size", {JC_BIT(ARRAY), JC_BIT(ARRAY)}},
    {"is_update", {0}},
    {"part", {0}},
};

/* The names outside those two records whose values rest on the job. */
static const struct {
    struct jc_reference reference;
    jc_fields values;
} others[] = {
    {{"", "partition"}, JC_BIT(PARTITION)},
    {{"partition", "fits"}, JC_SIZE_FIELDS},
    {{"partition", "allowed"}, JC_BIT(ACCOUNT) | JC_BIT(QOS)},
};

/* What built-in rules need. max-running needs to know what else ran, as no history does. */
static const struct need builtins[] = {
    {"pick-partition", {0, JC_BIT(PARTITION)}},
    {"time-required", {0, JC_BIT(TIME)}},
    {"max-time", {JC_BIT(TIME), 0}},
    {"max-active", {0}},
    {"max-running", {~(jc_fields)0, ~(jc_fields)0}},
    {"fits-cluster", {SIZE, 0}},
};

static const struct jc_knowledge whole_line = {JC_SIZE_FIELDS, JC_SIZE_FIELDS};

struct blind {
    const struct jc_rule *rule;
    struct jc_knowledge to_apply; /* its `when` */
    struct jc_knowledge to_exempt;
    struct jc_knowledge to_run;
};

struct jc_replay_filter {
    struct jc_policy policy; /* with its own array of rules, the rewrites first */
    struct blind *blinds;
    size_t count;
};

static struct jc_knowledge need_of_name(const char *name)
{
    JC_EACH (known, names, JC_COUNT(names))
        if (jc_equal(known->name, name))
            return known->of;
    enum jc_field field = jc_field_named(name);
    return field == JC_NO_FIELD ? whole_line
                                : (struct jc_knowledge){JC_FIELD_BIT(field), JC_FIELD_BIT(field)};
}

static struct jc_knowledge need_of_reference(const struct jc_reference *reference)
{
    if (jc_equal(reference->record, "job"))
        return (struct jc_knowledge){.values = need_of_name(reference->member).values};
    if (jc_equal(reference->record, "given"))
        return (struct jc_knowledge){.given = need_of_name(reference->member).given};
    JC_EACH (other, others, JC_COUNT(others))
        if (jc_equal(other->reference.record, reference->record) &&
            jc_equal(other->reference.member, reference->member))
            return (struct jc_knowledge){.values = other->values};
    return (struct jc_knowledge){0};
}

static struct jc_knowledge need_of_all(struct jc_references references)
{
    struct jc_knowledge all = {0};
    JC_EACH (reference, references.items, references.count) {
        struct jc_knowledge need = need_of_reference(reference);
        all.values |= need.values;
        all.given |= need.given;
    }
    return all;
}

static struct jc_knowledge need_of_builtin(const char *name)
{
    JC_EACH (builtin, builtins, JC_COUNT(builtins))
        if (jc_equal(builtin->name, name))
            return builtin->of;
    return whole_line;
}

static struct blind blind_of(const struct jc_rule *rule)
{
    return (struct blind){
        .rule = rule,
        .to_apply = need_of_all(rule->references.when),
        .to_exempt = need_of_all(rule->references.except),
        .to_run =
            rule->builtin ? need_of_builtin(rule->builtin) : need_of_all(rule->references.body),
    };
}

struct jc_replay_filter *jc_replay_filter_make(struct jc_arena *arena,
                                               const struct jc_policy *policy)
{
    struct jc_replay_filter *filter = JC_NEW(arena, struct jc_replay_filter);
    size_t rewrites = policy->rewrite_count;
    filter->count = rewrites + policy->check_count;
    filter->blinds = JC_NEW_ARRAY(arena, struct blind, filter->count);
    struct jc_rule *rules = JC_NEW_ARRAY(arena, struct jc_rule, filter->count);
    for (size_t i = 0; i < filter->count; i++) {
        const struct jc_rule *rule =
            i < rewrites ? &policy->rewrites[i] : &policy->checks[i - rewrites];
        rules[i] = *rule;
        filter->blinds[i] = blind_of(rule);
    }
    filter->policy = *policy;
    filter->policy.rewrites = rules;
    filter->policy.checks = rules + rewrites;
    return filter;
}

static void leave_unchecked(struct jc_eval_ctx *eval, const void *settings)
{
    (void)settings;
    jc_eval_unknown(eval, NULL);
}

static bool covers(struct jc_knowledge known, struct jc_knowledge need)
{
    return !(need.values & ~known.values) && !(need.given & ~known.given);
}

const struct jc_policy *jc_replay_filter_policy(struct jc_replay_filter *filter,
                                                struct jc_knowledge known)
{
    struct jc_rule *rule = filter->policy.rewrites;
    JC_EACH (blind, filter->blinds, filter->count) {
        bool can_apply = covers(known, blind->to_apply);
        bool can_exempt = covers(known, blind->to_exempt);
        rule->when = can_apply ? blind->rule->when : NULL;
        rule->except = can_exempt ? blind->rule->except : NULL;
        rule->run = can_apply && can_exempt && covers(known, blind->to_run) ? blind->rule->run
                                                                            : leave_unchecked;
        rule++;
    }
    return &filter->policy;
}
