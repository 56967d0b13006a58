/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Directives that a later one overrides. */
#include "lib/advice/mistakes.h"
#include "lib/sbatch/values.h"

#define DECISIVE_OPTIONS                                                                           \
    "time partition account qos constraint exclude array nodes ntasks ntasks-per-node "            \
    "cpus-per-task mem mem-per-cpu gres gpus"

/* These tools write their own defaults, and then the user's options. */
static bool is_generated(const struct jc_file *script)
{
    static const char *const marks[] = {"dask_worker", "dask-worker", "parsl",
                                        "aiida",       "nxf_",        "submitit"};
    JC_EACH (mark, marks, JC_COUNT(marks))
        if (strstr(script->bytes, *mark))
            return true;
    return false;
}

static void check_overridden(struct jc_advice_ctx *ctx)
{
    const struct jc_submission *submission = ctx->job->submission;
    const struct jc_use *earlier[JC_OPTION_COUNT] = {0};
    JC_EACH (use, submission->uses, submission->use_count) {
        if (use->span.origin != JC_FROM_SCRIPT || use->translated || !use->value)
            continue;
        const struct jc_use *lost = earlier[use->option->id];
        earlier[use->option->id] = use;
        if (!lost || lost->part != use->part || jc_equal(lost->value, use->value) ||
            !jc_sbatch_is_one_of(use->option->name, DECISIVE_OPTIONS))
            continue;
        if (ctx->said >= JC_MOST_OF_ONE_ADVICE ||
            (!ctx->said && is_generated(ctx->job->invocation->script)))
            return;
        jc_say_at(ctx, lost->span,
                  jc_format(ctx->arena, "This has no effect, because line %d gives --%s=%s.",
                            use->span.line, use->option->name, jc_excerpt(ctx->arena, use->value)),
                  "Keep one of them.");
    }
}

const struct jc_advisor jc_overridden_option = {
    .id = "overridden-option",
    .level = JC_WARNING,
    .summary = "The header gives the job's time, size or place twice, with different values.",
    .explanation =
        "The last one wins, and sbatch says nothing of the others. Two lines of --constraint, "
        "--gres or "
        "--exclude do not add up either. Scripts that workflow tools write are passed over.",
    .whole_script = true,
    .check = check_overridden,
};
