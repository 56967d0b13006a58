/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Stray characters in a value. sbatch refuses them in a number, but accepts them in a name or a
 * path. */
#include <string.h>

#include "lib/advice/mistakes.h"

static void check_values(struct jc_advice_ctx *ctx)
{
    const struct jc_advice_case *job = ctx->job;
    struct jc_findings doubts = jc_sbatch_doubts(ctx->arena, job->invocation, job->submission);
    const struct jc_use *use = job->submission->uses;
    JC_EACH (doubt, doubts.items, doubts.count) {
        while (use->span.end <= doubt->span.start)
            use++;
        /* A no-break space may have hidden another option, which the repair would bring into
         * force. */
        doubt->unsafe =
            !jc_is_safe_to_correct(use) || (doubt->replacement && strstr(doubt->replacement, " -"));
        jc_advice_give(ctx, *doubt);
    }
}

const struct jc_advisor jc_stray_character = {
    .id = "stray-character",
    .level = JC_WARNING,
    .summary = "An =, a curly quote or an invisible character becomes a part of a value.",
    .explanation = "sbatch takes any text for a name or a path. So -p=gpu asks for a partition "
                   "called '=gpu', and curly quotes or a no-break space that were pasted from a "
                   "document stay in the value. Write -p gpu, with plain quotes and spaces.",
    .whole_script = true,
    .check = check_values,
};
