/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/advice/advisor.h"
#include "lib/advice/silence.h"
#include "lib/advice/steps.h"
#include "lib/judge/eval_ctx.h"

static void report(struct jc_eval_ctx *eval, const void *finding)
{
    jc_eval_warn(eval, *(const struct jc_finding *)finding);
}

/* Evaluates the advice's entry in the rule file as a policy of one rule, to apply its `when` and
 * the site's own message and hint. False if the entry does not apply to this job. */
static bool apply_rule(const struct jc_advice_ctx *ctx, struct jc_finding *problem)
{
    struct jc_rule rule = ctx->rule->rule;
    rule.run = report;
    rule.settings = &(struct jc_finding){
        .field = JC_NO_FIELD, .message = problem->message, .hint = problem->hint};
    struct jc_policy policy = {
        .checks = &rule, .check_count = 1, .let_count = ctx->job->policy->let_count};
    const struct jc_verdict *verdict = jc_evaluate(ctx->arena, &policy, &ctx->facts, ctx->request);
    if (!verdict->finding_count || verdict->findings->level != JC_WARNING)
        return false;
    problem->id = rule.id;
    problem->message = verdict->findings->message;
    problem->hint = verdict->findings->hint;
    return true;
}

void jc_advice_give(struct jc_advice_ctx *ctx, struct jc_finding problem)
{
    struct jc_arena *arena = ctx->arena;
    struct jc_findings *given = ctx->given;
    problem.id = ctx->advisor->id;
    if (ctx->said++ >= JC_MOST_OF_ONE_ADVICE || (ctx->rule && !apply_rule(ctx, &problem)) ||
        jc_is_silenced(arena, ctx->silences, problem.id, problem.span.line))
        return;
    problem.message = jc_printable(arena, problem.message);
    problem.hint = problem.hint ? jc_printable(arena, problem.hint) : NULL;
    problem.level = ctx->advisor->level;
    problem.part = ctx->job->submission->part_count > 1 ? ctx->part + 1 : 0;
    *JC_APPEND(arena, given->items, given->count) = problem;
}

struct jc_span jc_advice_span(const struct jc_advice_ctx *ctx, enum jc_field field)
{
    const struct jc_use *use = ctx->job->submission->parts[ctx->part].set_by[field];
    return use ? use->span : (struct jc_span){0};
}

const struct jc_advisor *jc_advisor_named(const char *id)
{
    const struct jc_advisor *const *advisor = jc_advisors;
    while (*advisor && !jc_equal((*advisor)->id, id))
        advisor++;
    return *advisor;
}

static void inspect_options(struct jc_advice_ctx *ctx)
{
    const struct jc_submission *submission = ctx->job->submission;
    const struct jc_use *last[JC_OPTION_COUNT] = {0};
    JC_EACH (use, submission->uses, submission->use_count)
        last[use->option->id] = use;
    JC_EACH (use, submission->uses, submission->use_count) {
        const struct jc_use *latest = last[use->option->id];
        if (use->value && (latest == use || latest->part != use->part))
            ctx->advisor->inspect(ctx, use);
    }
}

static void check(struct jc_advice_ctx ctx, const struct jc_advisor *advisor,
                  const struct jc_advice_rule *rule)
{
    const struct jc_advice_case *job = ctx.job;
    size_t parts = advisor->whole_script ? 1 : job->submission->part_count;
    ctx.advisor = advisor;
    ctx.rule = rule;
    ctx.settings = rule ? rule->rule.settings : NULL;
    for (; ctx.part < parts; ctx.part++) {
        ctx.request = &job->requests[ctx.part];
        (advisor->inspect ? inspect_options : advisor->check)(&ctx);
    }
}

/* A rule file's entry takes the place of the default, and so does a site's rule of the same id. */
static bool is_overridden(const struct jc_policy *policy, const struct jc_advisor *advisor)
{
    JC_EACH (rule, policy->advice, policy->advice_count) {
        if (rule->advisor == advisor)
            return true;
    }
    return jc_map_get(&policy->ids, advisor->id) != NULL;
}

struct jc_findings jc_advise(struct jc_arena *arena, const struct jc_advice_case *job)
{
    static const struct jc_policy no_policy;
    const struct jc_policy *policy = job->policy ? job->policy : &no_policy;
    struct jc_findings given = {0};
    struct jc_shell shell = jc_shell_scan(arena, job->invocation->script);
    struct jc_advice_ctx ctx = {arena,
                                job,
                                &shell,
                                &(struct jc_steps){0},
                                job->facts ? *job->facts : jc_no_facts,
                                .silences = jc_silences_read(arena, job->invocation->script),
                                .given = &given};
    ctx.facts.cluster = job->cluster;
    for (const struct jc_advisor *const *advisor = jc_advisors; *advisor; advisor++) {
        if (!job->in_plugin && !(*advisor)->off_by_default && !is_overridden(policy, *advisor))
            check(ctx, *advisor, NULL);
    }
    JC_EACH (rule, policy->advice, policy->advice_count) {
        if (!rule->off && (rule->in_plugin || !job->in_plugin))
            check(ctx, rule->advisor, rule);
    }
    return given;
}
