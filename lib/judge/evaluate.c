#include "lib/judge/evaluate.h"

#include "lib/judge/bounds.h"
#include "lib/judge/budget.h"
#include "lib/judge/state.h"

/* The rules that are still to run. */
struct agenda {
    struct jc_trial *trial;
    const struct jc_rule *rules;
    size_t count;
    size_t next;
    jc_fields affected; /* by an update */
};

static bool concerns(const struct agenda *agenda, const struct jc_rule *rule)
{
    if (!agenda->trial->stored)
        return !(rule->reads.needs & JC_NEEDS_OLD_JOB);
    return rule->on_update && (rule->reads.fields & agenda->affected);
}

static void run_rule(struct jc_trial *trial, const struct jc_rule *rule)
{
    trial->rule = rule;
    trial->state->answered = false;
    for (size_t i = 0; i < trial->destination_count && !trial->state->answered; i++) {
        trial->here = &trial->destinations[i];
        if (rule->when && !jc_trial_holds(trial, rule->when, true))
            continue;
        if (rule->except && !jc_trial_holds(trial, rule->except, false))
            break;
        rule->run(trial, rule->settings);
        if (!rule->per_partition)
            break;
    }
}

static void run_agenda(struct jc_arena *arena, void *context)
{
    (void)arena;
    struct agenda *agenda = context;
    while (agenda->next < agenda->count) {
        const struct jc_rule *rule = &agenda->rules[agenda->next++];
        if (concerns(agenda, rule))
            run_rule(agenda->trial, rule);
    }
}

/* A rule that fails is answered for, and the others still run. */
static void run_rules(struct jc_trial *trial, const struct jc_rule *rules, size_t count)
{
    struct agenda agenda = {trial, rules, count, 0};
    if (trial->stored)
        agenda.affected =
            jc_fields_affected(trial->asked, jc_request_compare(trial->stored, trial->asked));
    while (!jc_try(trial->arena, run_agenda, &agenda)) {
        if (trial->arena->error.out_of_memory)
            jc_fail_again(trial->arena);
        jc_trial_error(trial, trial->arena->error.message);
    }
}

/* `trial` comes with its arena, policy, facts, asked, stored, memo and rehearsal set. */
static struct jc_verdict *judge(struct jc_trial trial)
{
    struct jc_trial_state state = {0};
    struct jc_verdict *verdict = JC_NEW(trial.arena, struct jc_verdict);
    verdict->accepted = true;
    verdict->request = *trial.asked;
    trial.verdict = verdict;
    trial.state = &state;
    trial.given = trial.stored
                      ? jc_request_compare(trial.stored, trial.asked) & ~trial.asked->defaulted
                      : jc_request_given(trial.asked);
    jc_trial_set_job(&trial, &verdict->request);

    run_rules(&trial, trial.policy->rewrites, trial.policy->rewrite_count);
    run_rules(&trial, trial.policy->checks, trial.policy->check_count);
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
    size_t rewrites = policy->rewrite_count;
    size_t count = rewrites + policy->check_count;
    struct jc_policy *copy = JC_NEW(arena, struct jc_policy);
    *copy = *policy;
    copy->rewrites = JC_NEW_ARRAY(arena, struct jc_rule, count);
    copy->checks = copy->rewrites + rewrites;
    for (size_t i = 0; i < count; i++) {
        copy->rewrites[i] = i < rewrites ? policy->rewrites[i] : policy->checks[i - rewrites];
        change(&copy->rewrites[i]);
    }
    return copy;
}

static void leave_out_of_partial_update(struct jc_rule *rule)
{
    rule->on_update &= !rule->whole_updates_only;
}

/* Even a quiet rewrite must leave a note, since that is all that its audit shows. */
static void enforce(struct jc_rule *rule)
{
    rule->quiet &= rule->mode != JC_MODE_AUDIT;
    rule->mode = rule->enforced_mode;
}

/* Rules act on one another, as when a rewrite makes a check pass. So what is audited is not what
 * each rule says of the job as it stands, but what else would be said if all were enforced. A
 * rewrite is shown even if the job would then be refused, as it may be enforced on its own. */
static void audit_as_if_enforced(struct jc_trial trial, struct jc_verdict *verdict)
{
    struct jc_trial_memo memo = {0};
    trial.memo = &memo;
    trial.policy = changed_policy(trial.arena, trial.policy, enforce);
    const struct jc_verdict *forecast = judge(trial);
    jc_verdict_drop(verdict, JC_AUDIT);
    struct jc_verdict real = *verdict;
    JC_EACH (finding, forecast->findings, forecast->finding_count) {
        if (has_finding(&real, finding->id, finding->level))
            continue;
        *JC_APPEND(trial.arena, verdict->findings, verdict->finding_count) = *finding;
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
    struct jc_trial_memo memo = {0};
    struct jc_trial trial = {.arena = arena,
                             .policy = policy,
                             .facts = facts,
                             .asked = request,
                             .stored = stored,
                             .rehearsal = how & JC_WORDLESS,
                             .memo = &memo};
    struct jc_verdict *verdict = judge(trial);
    if (policy->audits && has_finding(verdict, NULL, JC_AUDIT))
        audit_as_if_enforced(trial, verdict);
    if (!verdict->accepted)
        jc_verdict_refuse(verdict, request);
    return verdict;
}

static const struct jc_verdict *rehearse(const struct jc_trial *trial,
                                         const struct jc_request *request)
{
    struct jc_trial rehearsal = *trial;
    rehearsal.asked = request;
    rehearsal.rehearsal = rehearsal.for_hint = true;
    return judge(rehearsal);
}

int64_t jc_trial_errors_left(struct jc_trial *trial, const struct jc_request *candidate)
{
    if (trial->rehearsal || !jc_budget_spend_on_rehearsal(trial))
        return JC_UNLIMITED;
    int64_t left = 0;
    const struct jc_verdict *verdict = rehearse(trial, candidate);
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        if (finding->id == trial->rule->id && finding->level != JC_NOTE)
            return JC_UNLIMITED;
        if (finding->level != JC_ERROR)
            continue;
        if (!trial->state->baseline)
            trial->state->baseline = rehearse(trial, trial->asked);
        if (!has_finding(trial->state->baseline, finding->id, JC_ERROR))
            return JC_UNLIMITED;
        left++;
    }
    return jc_budget_remains(trial) ? left : JC_UNLIMITED;
}

bool jc_trial_would_pass(struct jc_trial *trial, const struct jc_request *candidate)
{
    return jc_trial_errors_left(trial, candidate) != JC_UNLIMITED;
}
