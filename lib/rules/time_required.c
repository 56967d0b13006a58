/* SPDX-License-Identifier: GPL-2.0-or-later */
/* time-required: a job must say how long it may run. */
#include "lib/rules/builtin.h"

/* A limit to suggest: the first of these that the site's other rules would take. */
static int64_t example_time(struct jc_eval_ctx *eval)
{
    static const int64_t minutes[] = {60, 10, 1, 1440, 10080};
    struct jc_request candidate = *eval->asked;
    JC_EACH (example, minutes, JC_COUNT(minutes)) {
        candidate.time = jc_max(*example, candidate.time_min);
        /* Another error of fits-cluster could hide that the partition does not allow this. */
        if (candidate.time <= eval->here->limits->max_time && jc_eval_would_pass(eval, &candidate))
            return candidate.time;
    }
    return minutes[0];
}

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    (void)settings;
    if (eval->job->time != JC_UNSET)
        return;
    jc_eval_report(eval,
                   (struct jc_finding){
                       .cause = JC_CAUSE_TIME,
                       .field = JC_FIELD_TIME,
                       .message = "The job has no time limit, and every job needs one.",
                       .hint = jc_format(eval->arena, "Say how long it may run, such as --time=%s.",
                                         jc_spell_time(eval->arena, example_time(eval))),
                   });
}

const struct jc_builtin jc_time_required = {
    .name = "time-required",
    .summary = "Every job needs a --time.",
    .explanation =
        "Without one a job gets the partition's default, often its maximum. The scheduler starts a "
        "short job early when it fits a gap, so a true estimate with some headroom shortens the "
        "wait.",
    .reads = {.fields = JC_BIT(TIME), .given = JC_BIT(TIME)},
    .replay_needs = {.given = JC_BIT(TIME)},
    .run = run,
};
