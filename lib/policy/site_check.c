/* A site's own check: `require` must hold wherever the job could land. */
#include "lib/judge/trial.h"
#include "lib/policy/loader.h"

struct check {
    const struct jc_expr *require;
    jc_fields fields; /* that `require` reads */
};

/* The option to point at, if the user gave just one of those that the requirement reads. */
static enum jc_field culprit(jc_fields candidates)
{
    if (candidates & ~JC_BIT(PARTITION))
        candidates &= ~JC_BIT(PARTITION);
    if (!candidates || (candidates & (candidates - 1)))
        return JC_NO_FIELD;
    return (enum jc_field)__builtin_ctzll(candidates);
}

static void run(struct jc_trial *trial, const void *settings)
{
    const struct check *check = settings;
    if (!jc_trial_holds(trial, check->require, false))
        return;
    struct jc_finding finding = {
        .field = culprit(check->fields & trial->given & ~(JC_BIT(TOTAL_CPUS) | JC_BIT(MINCPUS)))};
    if (!trial->rehearsal)
        finding.message = jc_format(trial->arena, "This site requires %s.",
                                    jc_expr_explain(trial->arena, check->require, trial));
    jc_trial_report(trial, finding);
}

void jc_load_site_check(struct jc_loader *loader, const struct jc_yaml *node, struct jc_rule *rule)
{
    struct jc_reads reads = {0};
    struct check *check = JC_NEW(loader->arena, struct check);
    const struct jc_yaml *require = jc_yaml_require(loader->arena, node, "require");
    check->require =
        jc_expr_compile(loader->arena, jc_loader_source(loader, require, &reads), &jc_flag_type);
    check->fields = reads.fields;
    rule->reads.fields |= reads.fields;
    rule->reads.needs |= reads.needs;
    rule->run = run;
    rule->settings = check;
    rule->per_partition = true;
    rule->on_update = true;
}
