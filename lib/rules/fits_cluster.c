/* SPDX-License-Identifier: GPL-2.0-or-later */
/* fits-cluster: refuses a job that no partition it names could ever start. */
#include "lib/judge/budget.h"
#include "lib/judge/named.h"
#include "lib/judge/partition_access.h"
#include "lib/judge/scope.h"
#include "lib/judge/short_of_gpus.h"
#include "lib/place/limits.h"
#include "lib/rules/builtin.h"
#include "lib/rules/misfit.h"

/* A time that another rule has refused needs no second message, and an administrator may have
 * extended a queued job past its partition's limit. */
static bool skips_time_test(const struct jc_eval_ctx *eval)
{
    JC_EACH (finding, eval->verdict->findings, eval->verdict->finding_count)
        if (finding->cause == JC_CAUSE_TIME && finding->level == JC_ERROR)
            return true;
    return !jc_eval_concerns(eval,
                             JC_BIT(TIME) | JC_BIT(TIME_MIN) | JC_BIT(PARTITION) | JC_BIT(QOS));
}

static bool keeps_limits(struct jc_eval_ctx *eval, struct jc_destination *destination,
                         const struct jc_request *job, int64_t *work, struct jc_obstacle *obstacle)
{
    if (jc_eval_concerns(eval, JC_SHAPE_FIELDS)) {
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
    if (jc_eval_concerns(eval, JC_BIT(PARTITION) | JC_BIT(ACCOUNT) | JC_BIT(QOS)) &&
        !jc_may_use(eval->facts, destination->limits, eval->job, obstacle) &&
        !(eval->policy->judges_accounts && jc_bars_account(obstacle)))
        return false;
    if (keeps_limits(eval, destination, eval->job, work, obstacle))
        return true;
    /* The job may get a default QOS whose flags lift the partition's limits, so
     * it is tried again as if it named a QOS. A dry run skips this, because a hint must work even
     * if nothing is lifted. */
    if (!destination->limits->default_may_lift || eval->dry_run)
        return false;
    struct jc_request with_qos = *eval->job;
    with_qos.qos = JC_UNRESOLVED_QOS;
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

/* Under EnforcePartLimits=ALL, _part_access_check() makes these few tests in every partition of a
 * list. `obstacle` keeps the job out of this one. */
static bool rules_out_list(const struct jc_partition *partition, const struct jc_request *job,
                           const struct jc_obstacle *obstacle)
{
    return job->total_cpus > partition->cpus || job->min_nodes > partition->node_count ||
           obstacle->kind == JC_NODE_ELSEWHERE || obstacle->kind == JC_GROUP_BARRED ||
           (obstacle->kind == JC_OVER_MAX_TIME && job->time != JC_UNSET) ||
           (obstacle->kind == JC_OVER_MAX_NODES && job->max_nodes >= obstacle->asked);
}

static bool find_strict_misfit(struct jc_eval_ctx *eval, int64_t *work, struct jc_misfit *misfit)
{
    if (eval->destination_count == 1 || eval->stored)
        return false;
    JC_EACH (destination, eval->destinations, eval->destination_count) {
        struct jc_obstacle obstacle;
        if (destination->partition->strict_in_lists && *work < jc_budget(eval) &&
            !can_run(eval, destination, work, &obstacle) &&
            rules_out_list(destination->partition, eval->job, &obstacle)) {
            misfit->obstacle = obstacle;
            misfit->partition = destination->partition;
            misfit->rules_out_list = true;
            return true;
        }
    }
    return false;
}

static bool has_what_it_names(const struct jc_eval_ctx *eval, struct jc_obstacle *obstacle)
{
    return (!jc_eval_concerns(eval, JC_BIT(LICENSES)) ||
            jc_licenses_exist(eval->arena, eval->facts, eval->job, obstacle)) &&
           (!jc_eval_concerns(eval, JC_BIT(RESERVATION) | JC_BIT(ACCOUNT) | JC_BIT(NODELIST)) ||
            jc_may_use_reservation(eval->arena, eval->facts, eval->destinations->limits, eval->job,
                                   obstacle));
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
    if (!has_what_it_names(eval, &misfit->obstacle) ||
        (!skips_array_test(eval) &&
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
            return find_strict_misfit(eval, &work, misfit);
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

static bool may_start_short_of_gpus(struct jc_eval_ctx *eval)
{
    int64_t work = 0;
    if (!jc_gpus_may_go_unchecked(eval))
        return false;
    JC_EACH (destination, eval->destinations, eval->destination_count) {
        struct jc_obstacle obstacle;
        if (!can_run(eval, destination, &work, &obstacle) &&
            jc_may_start_short_of_gpus(eval, destination->partition, &obstacle))
            return true;
    }
    return false;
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
 * this cluster lacks. */
static const char *other_chance(struct jc_eval_ctx *eval, const struct jc_obstacle *obstacle)
{
    const struct jc_cluster_settings *settings = &eval->facts->cluster->settings;
    if (obstacle->kind == JC_UNKNOWN_PARTITION || obstacle->kind == JC_OVER_MAX_ARRAY_SIZE)
        return NULL;
    if (jc_federation_chance(eval))
        return jc_federation_chance(eval);
    if (settings->max_node_count && may_fit_later(eval))
        return "Only nodes that register later could run the job.";
    if (obstacle->kind >= JC_TOO_FEW_GRES && may_start_short_of_gpus(eval))
        return "This Slurm may start the job with fewer GPUs than it asks for.";
    return NULL;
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
        jc_eval_unknown(eval, eval->facts->live ? NULL : "the reservation's partition");
        return;
    }
    if (find_misfit(eval, &misfit))
        jc_report_misfit(eval, &misfit, other_chance(eval, &misfit.obstacle));
}

const struct jc_builtin jc_fits_cluster = {
    .name = "fits-cluster",
    .summary = "A job must fit the nodes and limits of a partition that it asks for.",
    .explanation = "A job that could not start even on an idle cluster is refused, rather than "
                   "left to wait for ever. That includes its licences and its reservation. The "
                   "message says what is lacking and offers the nearest requests that fit. "
                   "jobcheck --list-rules shows the partitions.",
    /* An update of both the partition and the GPU model fits nowhere when it is half applied, and
     * must not be refused for that. */
    .whole_updates_only = true,
    .reads = {JC_FIT_FIELDS, JC_NEEDS_GROUPS | JC_NEEDS_ACCOUNTING},
    .replay_needs = {.values = JC_RECORDED_SIZE},
    .run = run,
};
