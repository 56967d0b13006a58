/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/replay_filter.h"

#include "lib/judge/eval_ctx.h"

struct jc_replay_filter {
    const struct jc_policy *whole;
    struct jc_policy policy; /* with its own copies of the rules */
};

struct jc_replay_filter *jc_replay_filter_make(struct jc_arena *arena,
                                               const struct jc_policy *policy)
{
    struct jc_replay_filter *filter = JC_NEW(arena, struct jc_replay_filter);
    *filter = (struct jc_replay_filter){policy, *jc_policy_copy(arena, policy)};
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

static void filter_rules(struct jc_rule *copy, const struct jc_rule *rules, size_t count,
                         struct jc_knowledge known)
{
    JC_EACH (rule, rules, count) {
        bool can_apply = covers(known, rule->replay_needs.when);
        bool can_exempt = covers(known, rule->replay_needs.except);
        bool can_run = can_apply && can_exempt && covers(known, rule->replay_needs.body);
        copy->when = can_apply ? rule->when : NULL;
        copy->except = can_exempt ? rule->except : NULL;
        copy++->run = can_run ? rule->run : leave_unchecked;
    }
}

const struct jc_policy *jc_replay_filter_policy(struct jc_replay_filter *filter,
                                                struct jc_knowledge known)
{
    const struct jc_policy *whole = filter->whole;
    filter_rules(filter->policy.rewrites, whole->rewrites, whole->rewrite_count, known);
    filter_rules(filter->policy.checks, whole->checks, whole->check_count, known);
    return &filter->policy;
}
