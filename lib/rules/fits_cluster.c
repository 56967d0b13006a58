/* SPDX-License-Identifier: GPL-2.0-or-later */
/* fits-cluster: refuses a job that no partition it names could ever start. */
#include <inttypes.h>

#include "lib/judge/budget.h"
#include "lib/judge/partition_access.h"
#include "lib/judge/scope.h"
#include "lib/place/limits.h"
#include "lib/rules/builtin.h"
#include "lib/rules/offers.h"

static enum jc_cause cause_of(const struct jc_obstacle *obstacle)
{
    switch (obstacle->kind) {
    case JC_UNKNOWN_PARTITION:
        return JC_CAUSE_PARTITION;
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

/* A time that another rule has refused needs no second message, and an administrator may have
 * extended a queued job past its partition's limit. */
static bool skips_time_test(const struct jc_eval_ctx *eval)
{
    JC_EACH (finding, eval->verdict->findings, eval->verdict->finding_count)
        if (finding->cause == JC_CAUSE_TIME && finding->level == JC_ERROR)
            return true;
    return eval->stored && !(eval->given & (JC_BIT(TIME) | JC_BIT(TIME_MIN) | JC_BIT(PARTITION)));
}

/* Whether any of `fields` is in question: on an update, only what it changes is. */
static bool concerns(const struct jc_eval_ctx *eval, jc_fields fields)
{
    return !eval->stored || (eval->given & fields);
}

static bool keeps_limits(struct jc_eval_ctx *eval, struct jc_destination *destination,
                         const struct jc_request *job, int64_t *work, struct jc_obstacle *obstacle)
{
    if (concerns(eval, JC_SIZE_FIELDS)) {
        struct jc_placement placement = job == eval->job
                                            ? *jc_eval_placement(eval, destination)
                                            : jc_eval_place(eval, destination->partition, job);
        *work += jc_budget_count(eval, &placement);
        *obstacle = placement.obstacle;
        if (placement.fit == JC_NEVER_FITS)
            return false;
    }
    return skips_time_test(eval) ||
           jc_within_time_limit(jc_eval_limits(eval, destination->partition, job), job, obstacle);
}

static bool can_run(struct jc_eval_ctx *eval, struct jc_destination *destination, int64_t *work,
                    struct jc_obstacle *obstacle)
{
    const struct jc_facts *facts = eval->facts;
    if (concerns(eval, JC_BIT(PARTITION)) &&
        !jc_may_use(facts, destination->partition, eval->job, obstacle))
        return false;
    if (keeps_limits(eval, destination, eval->job, work, obstacle))
        return true;
    /* With accounting the job gets a default QOS, whose flags may lift the partition's limits, so
     * it is tried again as if it named a QOS. A dry run skips this, because a hint must work even
     * if nothing is lifted. */
    if (!facts->cluster->settings.accounting || eval->job->qos || eval->dry_run)
        return false;
    struct jc_request with_qos = *eval->job;
    with_qos.qos = "default";
    return keeps_limits(eval, destination, &with_qos, work, obstacle);
}

/* MaxArraySize is not tested on an update. Nor is it once another rule has refused the number of
 * jobs, because that rule's hint already offers indices within range. */
static bool skips_array_test(const struct jc_eval_ctx *eval)
{
    JC_EACH (finding, eval->verdict->findings, eval->verdict->finding_count)
        if (finding->cause == JC_CAUSE_JOB_COUNT && finding->level == JC_ERROR)
            return true;
    return eval->stored;
}

/* Whether a new job names several partitions, and the first is the one that every release reads
 * first. From 24.11 get_part_list() sorts them by PriorityTier, and before that they stay as
 * typed. */
static bool first_heads_list(const struct jc_eval_ctx *eval)
{
    JC_EACH (other, eval->destinations, eval->destination_count)
        if (other->partition->priority_tier > eval->destinations->partition->priority_tier)
            return false;
    return eval->destination_count > 1 && !eval->stored;
}

static bool find_misfit(struct jc_eval_ctx *eval, struct jc_misfit *misfit)
{
    /* One unknown name makes _get_job_parts() refuse the whole list. */
    JC_EACH (destination, eval->destinations, eval->destination_count) {
        if (destination->partition)
            continue;
        misfit->obstacle = (struct jc_obstacle){
            .kind = JC_UNKNOWN_PARTITION, .field = JC_FIELD_PARTITION, .name = destination->name};
        return true;
    }
    const struct jc_partition *first = eval->destinations->partition;
    if ((!skips_array_test(eval) &&
         !jc_within_array_limit(eval->arena, eval->facts, eval->job, &misfit->obstacle)) ||
        (first_heads_list(eval) &&
         !jc_may_head_list(eval->facts, first, eval->job, &misfit->obstacle))) {
        misfit->partition = first;
        return true;
    }
    int64_t work = 0;
    JC_EACH (destination, eval->destinations, eval->destination_count) {
        struct jc_obstacle obstacle;
        /* Once the budget is spent, the job is assumed to fit one of the remaining partitions. */
        if (work >= jc_budget(eval) || can_run(eval, destination, &work, &obstacle))
            return false;
        if (jc_obstacle_nearer(&obstacle, &misfit->obstacle)) {
            misfit->obstacle = obstacle;
            misfit->partition = destination->partition;
        }
    }
    return true;
}

/* Whether nodes that have yet to register could remove the obstacle. */
static bool wants_other_nodes(const struct jc_cluster *cluster, const struct jc_obstacle *obstacle)
{
    if (obstacle->kind == JC_TOO_FEW_NODES)
        return obstacle->asked <= cluster->settings.max_node_count;
    return obstacle->kind == JC_UNKNOWN_NODE || obstacle->kind == JC_UNKNOWN_FEATURE ||
           (obstacle->kind >= JC_LACKS_FEATURES && obstacle->kind <= JC_TOO_FEW_CPUS &&
            !obstacle->node);
}

static bool may_fit_later(struct jc_eval_ctx *eval)
{
    int64_t work = 0;
    JC_EACH (destination, eval->destinations, eval->destination_count) {
        struct jc_obstacle obstacle;
        if (!can_run(eval, destination, &work, &obstacle) &&
            wants_other_nodes(eval->facts->cluster, &obstacle))
            return true;
    }
    return false;
}

/* A sentence on how the job might run all the same, or NULL. Slurm itself refuses a partition that
 * this cluster lacks, and keeps an array on this cluster (fed_mgr_job_allocate, 22.05 to 26.05). */
static const char *other_chance(struct jc_eval_ctx *eval, const struct jc_obstacle *obstacle)
{
    const struct jc_cluster_settings *settings = &eval->facts->cluster->settings;
    if (obstacle->kind == JC_UNKNOWN_PARTITION || obstacle->kind == JC_OVER_MAX_ARRAY_SIZE)
        return NULL;
    if (settings->federated && !eval->job->array)
        return "Only another cluster of the federation could run the job.";
    if (settings->max_node_count && may_fit_later(eval))
        return "Only nodes that register later could run the job.";
    return NULL;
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

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    (void)settings;
    struct jc_misfit misfit = {.cluster = eval->facts->cluster, .request = eval->job};
    if (!misfit.cluster) {
        jc_eval_unknown(eval, JC_CLUSTER_FACT);
        return;
    }
    if (eval->job->reservation && !eval->destinations->name) {
        /* The controller itself refuses an unknown reservation, with a clearer message. */
        if (!eval->facts->live)
            jc_eval_unknown(eval, "the reservation's partition");
        return;
    }
    if (!find_misfit(eval, &misfit))
        return;
    struct jc_finding finding = {
        .cause = cause_of(&misfit.obstacle), .field = misfit.obstacle.field, .message = ""};
    const char *chance = other_chance(eval, &misfit.obstacle);
    if (!eval->dry_run) {
        finding.message = jc_explain(eval->arena, &misfit);
        if (chance)
            finding.message = jc_format(eval->arena, "%s %s", finding.message, chance);
        finding.hint = jc_offers(eval, &misfit);
        if (misfit.obstacle.kind == JC_OVER_MAX_ARRAY_SIZE)
            finding.hint = with_array_advice(eval, misfit.obstacle.most, finding.hint);
    }
    (chance ? jc_eval_warn : jc_eval_report)(eval, finding);
}

const struct jc_builtin jc_fits_cluster = {
    .name = "fits-cluster",
    .summary = "A job must fit the nodes and limits of a partition that it asks for.",
    .explanation =
        "A job that could not start even on an idle cluster is refused, rather than left to wait "
        "for "
        "ever. The message says what is lacking and offers the nearest requests that fit. jobcheck "
        "--list-rules shows the partitions.",
    /* An update of both the partition and the GPU model fits nowhere when it is half applied, and
     * must not be refused for that. */
    .whole_updates_only = true,
    .reads = {JC_SIZE_FIELDS | JC_BIT(TIME) | JC_BIT(TIME_MIN),
              JC_NEEDS_GROUPS | JC_NEEDS_ACCOUNTING},
    .replay_needs = {.values = JC_RECORDED_SIZE},
    .run = run,
};
