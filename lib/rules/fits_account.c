/* SPDX-License-Identifier: GPL-2.0-or-later */
/* fits-account: refuses a job that its account and QOS would never let start. */
#include "lib/judge/budget.h"
#include "lib/judge/records.h"
#include "lib/judge/scope.h"
#include "lib/judge/start.h"
#include "lib/rules/account_words.h"
#include "lib/rules/builtin.h"
#include "lib/rules/misfit.h"

static const void *load(struct jc_arena *arena, const struct jc_yaml *node, struct jc_rule *rule,
                        struct jc_policy *policy)
{
    (void)arena, (void)node;
    policy->judges_accounts |= rule->mode == JC_MODE_REJECT && !jc_is_conditional(rule);
    return NULL;
}

/* An administrator may have given a queued job an account or a QOS that its owner could not. */
static bool is_ours(const struct jc_eval_ctx *eval, const struct jc_obstacle *obstacle)
{
    if (obstacle->kind == JC_BREAKS_BOUND)
        return true;
    return (jc_obstacle_is_of_charging(obstacle) || jc_bars_account(obstacle)) &&
           jc_eval_concerns(eval, JC_PLACE_FIELDS | JC_BIT(ACCOUNT) | JC_BIT(QOS));
}

/* The limits where the job can start. If there are none, `misfit` has the nearest obstacle of ours,
 * or none if only the nodes and partitions are in the way, which is for fits-cluster to say. */
static const struct jc_limits *find_start(struct jc_eval_ctx *eval, struct jc_misfit *misfit)
{
    int64_t work = 0;
    JC_EACH (destination, eval->destinations, eval->destination_count) {
        struct jc_obstacle obstacle;
        /* Once the budget is spent, the job is assumed to start in one of the remaining partitions.
         */
        if (work >= jc_budget(eval) ||
            jc_starts_in(eval, destination->partition, eval->job, JC_AT_ANY_TIME, &obstacle))
            return destination->limits;
        if (!is_ours(eval, &obstacle) && destination->limits->default_may_lift)
            return destination->limits;
        work += jc_eval_placement(eval, destination)->work;
        if (is_ours(eval, &obstacle) && obstacle.kind > misfit->obstacle.kind) {
            misfit->obstacle = obstacle;
            misfit->partition = destination->partition;
        }
    }
    return NULL;
}

static void warn_of_low_budget(struct jc_eval_ctx *eval, const struct jc_limits *limits)
{
    struct jc_obstacle obstacle;
    if (eval->dry_run || jc_has_budget_left(eval, limits, eval->job, &obstacle))
        return;
    bool waits = !obstacle.most || eval->facts->cluster->settings.enforces_safe;
    jc_eval_warn(eval,
                 (struct jc_finding){.message = jc_explain_low_budget(eval->arena, &obstacle),
                                     .hint = waits ? "The job waits until the budget is renewed. A "
                                                     "shorter or smaller one may start sooner."
                                                   : "Slurm ends the job when the budget runs out. "
                                                     "Ask for less, or for more budget.",
                                     .field = JC_FIELD_TIME});
}

static bool knows_partitions(const struct jc_eval_ctx *eval)
{
    JC_EACH (destination, eval->destinations, eval->destination_count)
        if (!destination->partition)
            return false;
    return true;
}

/* A job that cannot fit at all gets that message, and offers that keep these limits too. */
static bool has_been_refused_its_size(const struct jc_eval_ctx *eval)
{
    JC_EACH (finding, eval->verdict->findings, eval->verdict->finding_count)
        if (finding->level == JC_ERROR &&
            (finding->cause == JC_CAUSE_SHAPE || finding->cause == JC_CAUSE_GRES ||
             finding->cause == JC_CAUSE_NODE_COUNT))
            return true;
    return false;
}

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    (void)settings;
    const struct jc_facts *facts = eval->facts;
    if (!facts->cluster) {
        jc_eval_unknown(eval, JC_CLUSTER_FACT);
        return;
    }
    if (!facts->cluster->settings.accounting || facts->has_started)
        return;
    struct jc_misfit misfit = {facts->cluster, eval->destinations->partition, eval->job};
    const struct jc_limits *start = NULL;
    if (knows_partitions(eval) && jc_may_submit(eval, &misfit.obstacle)) {
        misfit.obstacle = (struct jc_obstacle){0};
        start = find_start(eval, &misfit);
    } else if (misfit.obstacle.limits) {
        misfit.partition = misfit.obstacle.limits->partition;
    }
    if (start)
        warn_of_low_budget(eval, start);
    else if (misfit.obstacle.kind && !(misfit.obstacle.bound && has_been_refused_its_size(eval)))
        jc_report_misfit(eval, &misfit, jc_federation_chance(eval));
    /* What cannot be resolved refuses nothing, in the controller too. */
    if (!jc_knows_associations(facts) || !jc_knows_qos(facts) ||
        (eval->job->qos && strchr(eval->job->qos, ',')))
        jc_eval_unknown(eval, NULL);
}

static const char *find_mistake(struct jc_arena *arena, const struct jc_policy *policy,
                                const struct jc_rule *rule)
{
    const struct jc_cluster *cluster = policy->cluster;
    if (!cluster || (cluster->settings.accounting && cluster->records.has_qos))
        return NULL;
    return jc_format(arena, "%s has nothing to check, because the cluster file has no %s", rule->id,
                     cluster->settings.accounting
                         ? "QOS; write it again with 'jobcheck-admin import --accounts'"
                         : "accounting");
}

const struct jc_builtin jc_fits_account = {
    .name = "fits-account",
    .summary = "A job's account and QOS must be yours, and it must keep within their limits.",
    .explanation =
        "Slurm accepts many jobs that are over a limit of their QOS or account, and leaves them to "
        "wait for ever. Such a job is refused, and the message says whose limit it breaks and what "
        "to type instead. A limit that your other jobs are using up refuses nothing, and a budget "
        "with too little left gives a warning. jobcheck --list-rules shows your accounts and QOS.",
    .whole_updates_only = true,
    .reads = {JC_FIT_FIELDS, JC_NEEDS_GROUPS | JC_NEEDS_ACCOUNTING},
    .replay_needs = {.values =
                         JC_RECORDED_SIZE | JC_BIT(QOS) | JC_BIT(TIME) | JC_BIT(GRES_PER_JOB)},
    .load = load,
    .run = run,
    .find_mistake = find_mistake,
};
