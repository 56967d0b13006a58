/* How a rule's answer becomes part of the verdict. */
#include "lib/judge/state.h"

struct rendering {
    struct jc_trial *trial;
    const struct jc_template *template;
    const char *text;
};

static void render(struct jc_arena *arena, void *context)
{
    (void)arena;
    struct rendering *rendering = context;
    rendering->text = jc_trial_render(rendering->trial, rendering->template, JC_IN_WORDS).text;
}

/* The site's wording, else ours. A template that fails or comes out empty must neither change the
 * verdict nor leave it unexplained. */
static const char *wording(struct jc_trial *trial, const struct jc_template *template,
                           const char *ours)
{
    struct rendering rendering = {trial, template, ours};
    if (template && !jc_try(trial->arena, render, &rendering) && trial->arena->error.out_of_memory)
        jc_fail_again(trial->arena);
    return rendering.text && *rendering.text ? rendering.text : ours;
}

static void add_finding(struct jc_trial *trial, struct jc_finding finding)
{
    struct jc_verdict *verdict = trial->verdict;
    finding.id = trial->rule->id;
    finding.message = jc_printable(trial->arena, finding.message ? finding.message : "");
    finding.hint = finding.hint ? jc_printable(trial->arena, finding.hint) : NULL;
    *JC_APPEND(trial->arena, verdict->findings, verdict->finding_count) = finding;
    verdict->accepted = verdict->accepted && finding.level != JC_ERROR;
    trial->state->answered = true;
}

static struct jc_finding in_sites_words(struct jc_trial *trial, struct jc_finding finding)
{
    if (!trial->rehearsal) {
        finding.message = wording(trial, trial->rule->message, finding.message);
        finding.hint = wording(trial, trial->rule->hint, finding.hint);
    }
    return finding;
}

/* The level of a finding of the current rule, if it could be as grave as `gravest`. */
static enum jc_level level_of(const struct jc_trial *trial, enum jc_level gravest)
{
    if (trial->rule->mode == JC_MODE_AUDIT)
        return JC_AUDIT;
    return trial->rule->mode == JC_MODE_WARN ? JC_WARNING : gravest;
}

static void report(struct jc_trial *trial, struct jc_finding finding, enum jc_level gravest)
{
    finding.level = level_of(trial, gravest);
    if (!trial->state->answered)
        add_finding(trial, in_sites_words(trial, finding));
}

void jc_trial_report(struct jc_trial *trial, struct jc_finding finding)
{
    report(trial, finding, JC_ERROR);
}

void jc_trial_warn(struct jc_trial *trial, struct jc_finding finding)
{
    report(trial, finding, JC_WARNING);
}

static void report_unevaluated(struct jc_trial *trial, const char *cause, const char *hint)
{
    bool blocks = trial->rule->mode == JC_MODE_REJECT && !trial->policy->accept_on_error;
    add_finding(trial, (struct jc_finding){
                           .level = blocks ? JC_ERROR : JC_AUDIT,
                           .field = JC_NO_FIELD,
                           .message = jc_format(trial->arena,
                                                "This rule could not be evaluated: %s.", cause),
                           .hint = hint,
                           .unevaluated = true,
                       });
}

/* Judging is pure, so the same job would fail in the same way. */
void jc_trial_error(struct jc_trial *trial, const char *cause)
{
    report_unevaluated(trial, cause,
                       "Change the job if that is the cause, or else tell the administrators.");
}

void jc_trial_unknown(struct jc_trial *trial, const char *fact)
{
    /* Slurm refuses a partition that does not exist, and says so better than we could. */
    bool doomed = trial->facts->cluster && !trial->here->partition;
    struct jc_strings *unchecked = &trial->verdict->unchecked;
    if (trial->facts->live && fact && !doomed)
        report_unevaluated(trial, jc_format(trial->arena, "it needs %s", fact),
                           "Try again later, and if it still fails, tell the administrators.");
    else if (!unchecked->count || unchecked->items[unchecked->count - 1] != trial->rule->id)
        jc_strings_add(trial->arena, unchecked, trial->rule->id);
}

static void record_edits(struct jc_trial *trial, const struct jc_request *edited, jc_fields changed)
{
    struct jc_verdict *verdict = trial->verdict;
    JC_EACH_FIELD (field, changed)
        *JC_APPEND(trial->arena, verdict->edits, verdict->edit_count) =
            (struct jc_edit){trial->rule->id, field, jc_request_get(trial->job, field),
                             jc_request_get(edited, field)};
    verdict->request = *edited;
    jc_trial_set_job(trial, &verdict->request);
}

void jc_trial_rewrite(struct jc_trial *trial, const struct jc_request *edited,
                      struct jc_finding note)
{
    jc_fields changed = jc_request_compare(trial->job, edited);
    if (!changed)
        return;
    note.level = level_of(trial, JC_NOTE);
    if (note.level == JC_AUDIT || !trial->rule->quiet)
        add_finding(trial, in_sites_words(trial, note));
    if (note.level != JC_AUDIT)
        record_edits(trial, edited, changed);
    trial->state->answered = true;
}

void jc_trial_refuse_update(struct jc_trial *trial, struct jc_finding finding)
{
    finding.level = level_of(trial, JC_ERROR);
    add_finding(trial, finding);
}
