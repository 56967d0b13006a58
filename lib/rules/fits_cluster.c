/* fits-cluster: refuses a job that no partition it names could ever start. */
#include <inttypes.h>

#include "lib/judge/admission.h"
#include "lib/judge/budget.h"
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
static bool time_is_settled(const struct jc_trial *trial)
{
    JC_EACH (finding, trial->verdict->findings, trial->verdict->finding_count)
        if (finding->cause == JC_CAUSE_TIME && finding->level == JC_ERROR)
            return true;
    return trial->stored && !(trial->given & (JC_BIT(TIME) | JC_BIT(TIME_MIN) | JC_BIT(PARTITION)));
}

/* Whether any of `fields` is in question: on an update, only what it changes is. */
static bool concerns(const struct jc_trial *trial, jc_fields fields)
{
    return !trial->stored || (trial->given & fields);
}

static bool keeps_limits(struct jc_trial *trial, struct jc_destination *destination,
                         const struct jc_request *job, int64_t *work, struct jc_obstacle *obstacle)
{
    if (concerns(trial, JC_SIZE_FIELDS)) {
        struct jc_placement placement = job == trial->job
                                            ? *jc_trial_placement(trial, destination)
                                            : jc_trial_place(trial, destination->partition, job);
        *work += jc_budget_count(trial, &placement);
        *obstacle = placement.obstacle;
        if (placement.fit == JC_NEVER_FITS)
            return false;
    }
    return time_is_settled(trial) || jc_within_time_limit(destination->partition, job, obstacle);
}

static bool can_run(struct jc_trial *trial, struct jc_destination *destination, int64_t *work,
                    struct jc_obstacle *obstacle)
{
    const struct jc_facts *facts = trial->facts;
    if (concerns(trial, JC_BIT(PARTITION)) &&
        !jc_may_use(facts, destination->partition, trial->job, obstacle))
        return false;
    if (keeps_limits(trial, destination, trial->job, work, obstacle))
        return true;
    /* With accounting the job gets a default QOS, whose flags may lift the partition's limits. A
     * hint must work without that luck. */
    if (!facts->cluster->settings.accounting || trial->job->qos || trial->rehearsal)
        return false;
    struct jc_request with_qos = *trial->job;
    with_qos.qos = "default";
    return keeps_limits(trial, destination, &with_qos, work, obstacle);
}

/* A rule that has refused the size of an array has offered one that is within range. */
static bool array_is_settled(const struct jc_trial *trial)
{
    JC_EACH (finding, trial->verdict->findings, trial->verdict->finding_count)
        if (finding->cause == JC_CAUSE_JOB_COUNT && finding->level == JC_ERROR)
            return true;
    return trial->stored;
}

/* From 24.11 Slurm reads a list of partitions by PriorityTier, and before that as it was typed. */
static bool first_heads_list(const struct jc_trial *trial)
{
    JC_EACH (other, trial->destinations, trial->destination_count)
        if (other->partition->priority_tier > trial->destinations->partition->priority_tier)
            return false;
    return trial->destination_count > 1 && !trial->stored;
}

static bool find_misfit(struct jc_trial *trial, struct jc_misfit *misfit)
{
    /* One wrong name makes Slurm refuse the whole list. */
    JC_EACH (destination, trial->destinations, trial->destination_count) {
        if (destination->partition)
            continue;
        misfit->obstacle = (struct jc_obstacle){
            .kind = JC_UNKNOWN_PARTITION, .field = JC_FIELD_PARTITION, .name = destination->name};
        return true;
    }
    const struct jc_partition *first = trial->destinations->partition;
    if ((!array_is_settled(trial) &&
         !jc_within_array_limit(trial->arena, trial->facts, trial->job, &misfit->obstacle)) ||
        (first_heads_list(trial) &&
         !jc_may_head_list(trial->facts, first, trial->job, &misfit->obstacle))) {
        misfit->partition = first;
        return true;
    }
    int64_t work = 0;
    JC_EACH (destination, trial->destinations, trial->destination_count) {
        struct jc_obstacle obstacle;
        /* Past the budget, one of the remaining partitions is taken to hold the job. */
        if (work >= jc_budget(trial) || can_run(trial, destination, &work, &obstacle))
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

static bool may_fit_later(struct jc_trial *trial)
{
    int64_t work = 0;
    JC_EACH (destination, trial->destinations, trial->destination_count) {
        struct jc_obstacle obstacle;
        if (!can_run(trial, destination, &work, &obstacle) &&
            wants_other_nodes(trial->facts->cluster, &obstacle))
            return true;
    }
    return false;
}

/* A sentence on how the job might run all the same, or NULL. Slurm itself refuses a partition that
 * this cluster lacks, and keeps an array on this cluster (fed_mgr_job_allocate, 22.05 to 26.05). */
static const char *other_chance(struct jc_trial *trial, const struct jc_obstacle *obstacle)
{
    const struct jc_cluster_settings *settings = &trial->facts->cluster->settings;
    if (obstacle->kind == JC_UNKNOWN_PARTITION || obstacle->kind == JC_OVER_MAX_ARRAY_SIZE)
        return NULL;
    if (settings->federated && !trial->job->array)
        return "Only another cluster of the federation could run the job.";
    if (settings->max_node_count && may_fit_later(trial))
        return "Only nodes that register later could run the job.";
    return NULL;
}

/* Other indices are other inputs, unless the script makes up for them. */
static const char *with_array_advice(struct jc_trial *trial, int64_t size_limit, const char *offers)
{
    struct jc_arena *arena = trial->arena;
    struct jc_array array;
    if (!offers || !size_limit || jc_array_parse(arena, trial->job->array, &array))
        return offers;
    bool is_range = array.size == array.highest - array.lowest + 1;
    if (is_range && array.lowest < size_limit && array.size > size_limit)
        return jc_format(arena,
                         "%s Submit the rest with indices from 0, and have the script add an "
                         "offset (%" PRId64 " for the next array) to $SLURM_ARRAY_TASK_ID.",
                         offers, size_limit);
    return jc_format(arena, "%s %s", offers, jc_explain_renumbering(arena, trial->job->array));
}

static void run(struct jc_trial *trial, const void *settings)
{
    (void)settings;
    struct jc_misfit misfit = {.cluster = trial->facts->cluster, .request = trial->job};
    if (!misfit.cluster) {
        jc_trial_unknown(trial, JC_CLUSTER_FACT);
        return;
    }
    if (trial->job->reservation && !trial->destinations->name) {
        /* The controller refuses a reservation that it does not know, in better words. */
        if (!trial->facts->live)
            jc_trial_unknown(trial, "the reservation's partition");
        return;
    }
    if (!find_misfit(trial, &misfit))
        return;
    struct jc_finding finding = {
        .cause = cause_of(&misfit.obstacle), .field = misfit.obstacle.field, .message = ""};
    const char *chance = other_chance(trial, &misfit.obstacle);
    if (!trial->rehearsal) {
        finding.message = jc_explain(trial->arena, &misfit);
        if (chance)
            finding.message = jc_format(trial->arena, "%s %s", finding.message, chance);
        finding.hint = jc_offers(trial, &misfit);
        if (misfit.obstacle.kind == JC_OVER_MAX_ARRAY_SIZE)
            finding.hint = with_array_advice(trial, misfit.obstacle.most, finding.hint);
    }
    (chance ? jc_trial_warn : jc_trial_report)(trial, finding);
}

static const char *describe(struct jc_arena *arena, const void *settings)
{
    (void)arena, (void)settings;
    return "A job must fit the nodes and limits of a partition that it asks for.";
}

const struct jc_builtin jc_fits_cluster = {
    .name = "fits-cluster",
    /* A job that changes both its partition and its GPU model fits at no point on the way. */
    .whole_updates_only = true,
    .reads = {JC_SIZE_FIELDS | JC_BIT(TIME) | JC_BIT(TIME_MIN),
              JC_NEEDS_GROUPS | JC_NEEDS_ACCOUNTING},
    .run = run,
    .describe = describe,
};
