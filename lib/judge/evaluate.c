#include "lib/judge/evaluate.h"

#include "lib/judge/bounds.h"
#include "lib/judge/state.h"

/* The rules that are still to run. */
struct agenda {
    struct jc_trial *trial;
    const struct jc_rule *rules;
    size_t count;
    size_t next;
};

static bool concerns(const struct jc_trial *trial, const struct jc_rule *rule)
{
    if (!trial->stored)
        return !(rule->reads.needs & JC_NEEDS_OLD_JOB);
    return rule->on_update && (rule->reads.fields & trial->given);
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
        if (concerns(agenda->trial, rule))
            run_rule(agenda->trial, rule);
    }
}

/* A rule that fails is answered for, and the others still run. */
static void run_rules(struct jc_trial *trial, const struct jc_rule *rules, size_t count)
{
    struct agenda agenda = {trial, rules, count, 0};
    while (!jc_try(trial->arena, run_agenda, &agenda)) {
        if (trial->arena->error.out_of_memory)
            jc_fail_again(trial->arena);
        jc_trial_error(trial, trial->arena->error.message);
    }
}

static void withdraw_edits(struct jc_verdict *verdict, const struct jc_request *asked)
{
    size_t kept = 0;
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        if (finding->level != JC_NOTE)
            verdict->findings[kept++] = *finding;
    }
    verdict->finding_count = kept;
    verdict->edit_count = 0;
    verdict->request = *asked;
}

/* `trial` comes with its arena, policy, facts, asked, stored, memo and rehearsal set. */
static const struct jc_verdict *judge(struct jc_trial trial)
{
    struct jc_trial_state state = {0};
    struct jc_verdict *verdict = JC_NEW(trial.arena, struct jc_verdict);
    verdict->accepted = true;
    verdict->request = *trial.asked;
    trial.verdict = verdict;
    trial.state = &state;
    trial.given = trial.stored ? jc_request_compare(trial.stored, trial.asked)
                               : jc_request_given(trial.asked);
    jc_trial_set_job(&trial, &verdict->request);

    run_rules(&trial, trial.policy->rewrites, trial.policy->rewrite_count);
    run_rules(&trial, trial.policy->checks, trial.policy->check_count);
    if (!verdict->accepted)
        withdraw_edits(verdict, trial.asked);
    return verdict;
}

static const struct jc_verdict *judge_within_bounds(struct jc_trial trial)
{
    const struct jc_verdict *refusal =
        jc_refuse_out_of_bounds(trial.arena, trial.stored, trial.asked);
    struct jc_trial_memo memo = {0};
    trial.memo = &memo;
    return refusal ? refusal : judge(trial);
}

const struct jc_verdict *jc_evaluate(struct jc_arena *arena, const struct jc_policy *policy,
                                     const struct jc_facts *facts, const struct jc_request *request)
{
    return jc_evaluate_update(arena, policy, facts, NULL, request);
}

const struct jc_verdict *jc_evaluate_wordless(struct jc_arena *arena,
                                              const struct jc_policy *policy,
                                              const struct jc_facts *facts,
                                              const struct jc_request *request)
{
    return judge_within_bounds((struct jc_trial){
        .arena = arena, .policy = policy, .facts = facts, .asked = request, .rehearsal = true});
}

const struct jc_verdict *jc_evaluate_update(struct jc_arena *arena, const struct jc_policy *policy,
                                            const struct jc_facts *facts,
                                            const struct jc_request *stored,
                                            const struct jc_request *updated)
{
    return judge_within_bounds((struct jc_trial){
        .arena = arena, .policy = policy, .facts = facts, .asked = updated, .stored = stored});
}

static const struct jc_verdict *rehearse(const struct jc_trial *trial,
                                         const struct jc_request *request)
{
    struct jc_trial rehearsal = *trial;
    rehearsal.asked = request;
    rehearsal.rehearsal = true;
    return judge(rehearsal);
}

static bool refuses(const struct jc_verdict *verdict, const char *id)
{
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        if (finding->id == id && finding->level == JC_ERROR)
            return true;
    }
    return false;
}

int64_t jc_trial_errors_left(struct jc_trial *trial, const struct jc_request *candidate)
{
    if (trial->rehearsal)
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
        if (!refuses(trial->state->baseline, finding->id))
            return JC_UNLIMITED;
        left++;
    }
    return left;
}

bool jc_trial_would_pass(struct jc_trial *trial, const struct jc_request *candidate)
{
    return jc_trial_errors_left(trial, candidate) != JC_UNLIMITED;
}
