/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/rules/misfit.h"

#include <inttypes.h>

#include "lib/rules/account_words.h"
#include "lib/rules/offers.h"

bool jc_bars_account(const struct jc_obstacle *obstacle)
{
    return obstacle->kind == JC_QOS_BARRED ||
           (obstacle->kind == JC_ACCOUNT_BARRED && obstacle->name);
}

/* Where Slurm refuses the job too, this leads to its own error code. */
static enum jc_cause cause_of(const struct jc_obstacle *obstacle)
{
    switch (obstacle->kind) {
    case JC_UNKNOWN_PARTITION:
        return JC_CAUSE_PARTITION;
    case JC_NO_ASSOCIATION:
        return JC_CAUSE_ACCOUNT;
    case JC_ACCOUNT_BARRED:
        return obstacle->name ? JC_CAUSE_ACCOUNT : JC_CAUSE_PARTITION;
    case JC_MIXED_ASSOCIATIONS:
        return JC_CAUSE_MIXED_ASSOCIATIONS;
    case JC_UNKNOWN_QOS:
    case JC_QOS_NOT_GRANTED:
    case JC_QOS_NEEDS_RESERVATION:
    case JC_QOS_BARRED:
        return JC_CAUSE_QOS;
    case JC_LACKS_LICENSES:
        return JC_CAUSE_LICENSES;
    case JC_UNKNOWN_RESERVATION:
        return JC_CAUSE_RESERVATION;
    case JC_RESERVATION_BARRED:
        return JC_CAUSE_RESERVATION_ACCESS;
    case JC_BREAKS_BOUND:
    case JC_OVER_MAX_ARRAY_SIZE:
        return JC_CAUSE_POLICY;
    case JC_MORE_NODES_THAN_GRES:
    case JC_LACKS_GRES:
    case JC_TOO_FEW_GRES:
        return JC_CAUSE_GRES;
    case JC_TOO_FEW_NODES:
    case JC_UNDER_MIN_NODES:
    case JC_OVER_MAX_NODES:
        return JC_CAUSE_NODE_COUNT;
    case JC_OVER_MAX_TIME:
        return JC_CAUSE_TIME;
    default:
        return jc_obstacle_bars(obstacle) ? JC_CAUSE_PARTITION : JC_CAUSE_SHAPE;
    }
}

/* Changing an array's indices changes which inputs its tasks read, so this adds to the hint how the
 * script can make up for that. */
static const char *with_array_advice(struct jc_eval_ctx *eval, int64_t size_limit,
                                     const char *offers)
{
    struct jc_arena *arena = eval->arena;
    struct jc_array array;
    if (!offers || !size_limit || jc_array_parse(arena, eval->job->array, &array))
        return offers;
    bool is_range = array.size == array.highest - array.lowest + 1;
    if (is_range && array.lowest < size_limit && array.size > size_limit)
        return jc_format(arena,
                         "%s Submit the rest with indices from 0, and have the script add an "
                         "offset (%" PRId64 " for the next array) to $SLURM_ARRAY_TASK_ID.",
                         offers, size_limit);
    return jc_format(arena, "%s %s", offers, jc_explain_renumbering(arena, eval->job->array));
}

void jc_report_misfit(struct jc_eval_ctx *eval, const struct jc_misfit *misfit, const char *chance)
{
    const struct jc_obstacle *obstacle = &misfit->obstacle;
    struct jc_finding finding = {
        .cause = cause_of(obstacle), .field = obstacle->field, .message = ""};
    if (!eval->dry_run) {
        finding.message = jc_explain_misfit(eval->arena, eval->facts, misfit);
        if (misfit->rules_out_list)
            finding.message =
                jc_format(eval->arena, "%s This cluster holds a job to every partition it names.",
                          finding.message);
        if (chance)
            finding.message = jc_format(eval->arena, "%s %s", finding.message, chance);
        finding.hint = jc_offers(eval, misfit, &finding);
        if (obstacle->kind == JC_OVER_MAX_ARRAY_SIZE)
            finding.hint = with_array_advice(eval, obstacle->most, finding.hint);
        if (!finding.hint &&
            (jc_obstacle_is_of_charging(obstacle) || obstacle->kind == JC_BREAKS_BOUND))
            finding.hint =
                "jobcheck --list-rules shows what you may use. For more, ask the administrators.";
    }
    (chance ? jc_eval_warn : jc_eval_report)(eval, finding);
}

/* Slurm keeps an array on this cluster (fed_mgr_job_allocate, 22.05 to 26.05). */
const char *jc_federation_chance(const struct jc_eval_ctx *eval)
{
    return eval->facts->cluster->settings.federated && !eval->job->array
               ? "Only another cluster of the federation could run the job."
               : NULL;
}
