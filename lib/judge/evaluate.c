/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/evaluate.h"

#include "lib/judge/bounds.h"
#include "lib/judge/budget.h"
#include "lib/judge/scope.h"
#include "lib/judge/start.h"
#include "lib/judge/state.h"

/* The rules that are still to run. */
struct remaining_rules {
    struct jc_eval_ctx *eval;
    const struct jc_rule *rules;
    size_t count;
    size_t next;
    jc_fields affected; /* by an update */
};

static bool concerns(const struct remaining_rules *remaining, const struct jc_rule *rule)
{
    if (jc_has_ended(rule->ends, remaining->eval->facts->now))
        return false;
    if (!remaining->eval->stored)
        return !(rule->reads.needs & JC_NEEDS_OLD_JOB);
    return rule->on_update && (rule->reads.fields & remaining->affected);
}

static void run_rule(struct jc_eval_ctx *eval, const struct jc_rule *rule)
{
    eval->rule = rule;
    eval->state->answered = false;
    if (rule->ends && eval->facts->now == JC_UNSET) {
        jc_eval_unknown(eval, JC_TIME_FACT);
        return;
    }
    for (size_t i = 0; i < eval->destination_count && !eval->state->answered; i++) {
        eval->here = &eval->destinations[i];
        if (rule->when && !jc_eval_holds(eval, rule->when, true))
            continue;
        if (rule->except && !jc_eval_holds(eval, rule->except, false))
            break;
        rule->run(eval, rule->settings);
        if (!rule->per_partition)
            break;
    }
}

static void run_remaining(struct jc_arena *arena, void *context)
{
    (void)arena;
    struct remaining_rules *remaining = context;
    while (remaining->next < remaining->count) {
        const struct jc_rule *rule = &remaining->rules[remaining->next++];
        if (concerns(remaining, rule))
            run_rule(remaining->eval, rule);
    }
}

/* If a rule cannot be evaluated, jc_eval_error() records that, and the other rules still run. */
static void run_rules(struct jc_eval_ctx *eval, const struct jc_rule *rules, size_t count)
{
    struct remaining_rules remaining = {eval, rules, count, 0};
    if (eval->stored)
        remaining.affected =
            jc_fields_affected(eval->asked, jc_request_compare(eval->stored, eval->asked));
    while (!jc_try(eval->arena, run_remaining, &remaining)) {
        if (eval->arena->error.out_of_memory)
            jc_fail_again(eval->arena);
        jc_eval_error(eval, eval->arena->error.message);
    }
}

/* `eval` comes with its arena, policy, facts, asked, stored, memo and dry run set. */
static struct jc_verdict *judge(struct jc_eval_ctx eval)
{
    struct jc_eval_state state = {0};
    struct jc_verdict *verdict = JC_NEW(eval.arena, struct jc_verdict);
    verdict->accepted = true;
    verdict->request = *eval.asked;
    eval.verdict = verdict;
    eval.state = &state;
    eval.given = eval.stored ? jc_request_compare(eval.stored, eval.asked) & ~eval.asked->defaulted
                             : jc_request_given(eval.asked);
    jc_eval_set_job(&eval, &verdict->request);

    run_rules(&eval, eval.policy->rewrites, eval.policy->rewrite_count);
    run_rules(&eval, eval.policy->checks, eval.policy->check_count);
    return verdict;
}

static bool has_finding(const struct jc_verdict *verdict, const char *id, enum jc_level level)
{
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if ((!id || finding->id == id) && finding->level == level)
            return true;
    return false;
}

/* A copy of the policy in which `change` has been called on each rewrite and check. */
static const struct jc_policy *changed_policy(struct jc_arena *arena,
                                              const struct jc_policy *policy,
                                              void (*change)(struct jc_rule *rule))
{
    struct jc_policy *copy = jc_policy_copy(arena, policy);
    JC_EACH (rule, copy->rewrites, copy->rewrite_count + copy->check_count)
        change(rule);
    return copy;
}

static void leave_out_of_partial_update(struct jc_rule *rule)
{
    rule->on_update &= !rule->whole_updates_only;
}

/* Takes a rule out of audit mode. An audited rewrite also stops being quiet, because its note is
 * what becomes the audit finding. */
static void enforce(struct jc_rule *rule)
{
    rule->quiet &= rule->mode != JC_MODE_AUDIT;
    rule->mode = rule->enforced_mode;
}

/* Rules affect one another, as when a rewrite makes a check pass. So the job is judged again with
 * every audited rule enforced, and each finding that this adds becomes an audit finding. A rewrite
 * is reported even if the job would then be refused, because the site may enforce it on its own. */
static void audit_as_if_enforced(struct jc_eval_ctx eval, struct jc_verdict *verdict)
{
    struct jc_eval_memo memo = {0};
    eval.memo = &memo;
    eval.policy = changed_policy(eval.arena, eval.policy, enforce);
    const struct jc_verdict *forecast = judge(eval);
    jc_verdict_drop(verdict, JC_AUDIT);
    struct jc_verdict real = *verdict;
    JC_EACH (finding, forecast->findings, forecast->finding_count) {
        if (has_finding(&real, finding->id, finding->level))
            continue;
        *JC_APPEND(eval.arena, verdict->findings, verdict->finding_count) = *finding;
        verdict->findings[verdict->finding_count - 1].level = JC_AUDIT;
    }
}

const struct jc_verdict *jc_evaluate_as(struct jc_arena *arena, const struct jc_policy *policy,
                                        const struct jc_facts *facts,
                                        const struct jc_request *stored,
                                        const struct jc_request *request, unsigned how)
{
    const struct jc_verdict *refusal = jc_refuse_out_of_bounds(arena, stored, request);
    if (refusal)
        return refusal;
    if (how & JC_PARTIAL_UPDATE)
        policy = changed_policy(arena, policy, leave_out_of_partial_update);
    struct jc_eval_memo memo = {0};
    struct jc_eval_ctx eval = {.arena = arena,
                               .policy = policy,
                               .facts = facts,
                               .asked = request,
                               .stored = stored,
                               .dry_run = how & JC_WORDLESS,
                               .memo = &memo};
    struct jc_verdict *verdict = judge(eval);
    if (policy->audits && has_finding(verdict, NULL, JC_AUDIT))
        audit_as_if_enforced(eval, verdict);
    if (!verdict->accepted)
        jc_verdict_refuse(verdict, request);
    return verdict;
}

static const struct jc_verdict *judge_candidate(const struct jc_eval_ctx *eval,
                                                const struct jc_request *request)
{
    struct jc_eval_ctx dry_run = *eval;
    dry_run.asked = request;
    dry_run.dry_run = dry_run.for_hint = true;
    return judge(dry_run);
}

int64_t jc_eval_errors_left(struct jc_eval_ctx *eval, const struct jc_request *candidate)
{
    if (eval->dry_run || !jc_budget_spend_on_dry_run(eval))
        return JC_UNLIMITED;
    int64_t left = 0;
    const struct jc_verdict *verdict = judge_candidate(eval, candidate);
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        if (finding->id == eval->rule->id && finding->level != JC_NOTE)
            return JC_UNLIMITED;
        if (finding->level != JC_ERROR)
            continue;
        if (!eval->state->baseline)
            eval->state->baseline = judge_candidate(eval, eval->asked);
        if (!has_finding(eval->state->baseline, finding->id, JC_ERROR))
            return JC_UNLIMITED;
        left++;
    }
    if (!left && !jc_surely_starts(eval, &verdict->request))
        return JC_UNLIMITED;
    return jc_budget_remains(eval) ? left : JC_UNLIMITED;
}

bool jc_eval_would_pass(struct jc_eval_ctx *eval, const struct jc_request *candidate)
{
    return jc_eval_errors_left(eval, candidate) != JC_UNLIMITED;
}
