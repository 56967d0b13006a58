/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a rule's answer becomes part of the verdict. */
#include "lib/judge/state.h"

struct rendering {
    struct jc_eval_ctx *eval;
    const struct jc_template *template;
    const char *text;
};

static void render(struct jc_arena *arena, void *context)
{
    (void)arena;
    struct rendering *rendering = context;
    rendering->text = jc_eval_render(rendering->eval, rendering->template, JC_IN_WORDS).text;
}

/* The site's wording, else ours. A template that fails or comes out empty must neither change the
 * verdict nor leave it unexplained. */
static const char *wording(struct jc_eval_ctx *eval, const struct jc_template *template,
                           const char *ours)
{
    struct rendering rendering = {eval, template, ours};
    if (template && !jc_try(eval->arena, render, &rendering) && eval->arena->error.out_of_memory)
        jc_fail_again(eval->arena);
    return rendering.text && *rendering.text ? rendering.text : ours;
}

static void add_finding(struct jc_eval_ctx *eval, struct jc_finding finding)
{
    struct jc_verdict *verdict = eval->verdict;
    finding.id = eval->rule->id;
    if (eval->rule->cause != JC_CAUSE_POLICY && !finding.unevaluated)
        finding.cause = eval->rule->cause;
    finding.message = jc_printable(eval->arena, finding.message ? finding.message : "");
    finding.hint = finding.hint ? jc_printable(eval->arena, finding.hint) : NULL;
    *JC_APPEND(eval->arena, verdict->findings, verdict->finding_count) = finding;
    verdict->accepted = verdict->accepted && finding.level != JC_ERROR;
    eval->state->answered = true;
}

static struct jc_finding in_sites_words(struct jc_eval_ctx *eval, struct jc_finding finding)
{
    if (!eval->dry_run) {
        finding.message = wording(eval, eval->rule->message, finding.message);
        finding.hint = wording(eval, eval->rule->hint, finding.hint);
    }
    return finding;
}

/* The level of a finding of the current rule: `gravest`, unless the rule only warns or audits. */
static enum jc_level level_of(const struct jc_eval_ctx *eval, enum jc_level gravest)
{
    if (eval->rule->mode == JC_MODE_AUDIT)
        return JC_AUDIT;
    return eval->rule->mode == JC_MODE_WARN ? JC_WARNING : gravest;
}

static void report(struct jc_eval_ctx *eval, struct jc_finding finding, enum jc_level gravest)
{
    finding.level = level_of(eval, gravest);
    if (!eval->state->answered)
        add_finding(eval, in_sites_words(eval, finding));
}

void jc_eval_report(struct jc_eval_ctx *eval, struct jc_finding finding)
{
    report(eval, finding, JC_ERROR);
}

void jc_eval_warn(struct jc_eval_ctx *eval, struct jc_finding finding)
{
    report(eval, finding, JC_WARNING);
}

static void report_unevaluated(struct jc_eval_ctx *eval, const char *cause, const char *hint)
{
    bool blocks = eval->rule->mode == JC_MODE_REJECT && !eval->policy->accept_on_error;
    add_finding(
        eval, (struct jc_finding){
                  .level = blocks ? JC_ERROR : JC_AUDIT,
                  .field = JC_NO_FIELD,
                  .message = jc_format(eval->arena, "This rule could not be evaluated: %s.", cause),
                  .hint = hint,
                  .unevaluated = true,
              });
}

/* The hint does not say to try again, because judging is pure and would fail in the same way. */
void jc_eval_error(struct jc_eval_ctx *eval, const char *cause)
{
    report_unevaluated(eval, cause,
                       "Change the job if that is the cause, or else tell the administrators.");
}

void jc_eval_unknown(struct jc_eval_ctx *eval, const char *fact)
{
    /* _get_job_parts() refuses a partition that does not exist, with a clearer message than a rule
     * that could not be evaluated would give. */
    bool bad_partition = eval->facts->cluster && !eval->here->partition;
    struct jc_strings *unchecked = &eval->verdict->unchecked;
    if (eval->facts->live && fact && !bad_partition)
        report_unevaluated(eval, jc_format(eval->arena, "it needs %s", fact),
                           "Try again later, and if it still fails, tell the administrators.");
    else if (!unchecked->count || unchecked->items[unchecked->count - 1] != eval->rule->id)
        jc_strings_add(eval->arena, unchecked, eval->rule->id);
}

static void record_edits(struct jc_eval_ctx *eval, const struct jc_request *edited,
                         jc_fields changed)
{
    struct jc_verdict *verdict = eval->verdict;
    JC_EACH_FIELD (field, changed)
        *JC_APPEND(eval->arena, verdict->edits, verdict->edit_count) = (struct jc_edit){
            eval->rule->id, field, jc_request_get(eval->job, field), jc_request_get(edited, field)};
    verdict->request = *edited;
    jc_eval_set_job(eval, &verdict->request);
}

void jc_eval_rewrite(struct jc_eval_ctx *eval, const struct jc_request *edited,
                     struct jc_finding note)
{
    jc_fields changed = jc_request_compare(eval->job, edited);
    if (!changed)
        return;
    note.level = level_of(eval, JC_NOTE);
    if (note.level == JC_AUDIT || !eval->rule->quiet)
        add_finding(eval, in_sites_words(eval, note));
    if (note.level != JC_AUDIT)
        record_edits(eval, edited, changed);
    eval->state->answered = true;
}

void jc_eval_refuse_update(struct jc_eval_ctx *eval, struct jc_finding finding)
{
    finding.level = level_of(eval, JC_ERROR);
    add_finding(eval, finding);
}
