/* SPDX-License-Identifier: GPL-2.0-or-later */
/* pick-partition: sends a job that named no partition, and that the default one cannot hold, to the
 * first one that can and that the user may use. */
#include "lib/judge/account_fit.h"
#include "lib/judge/budget.h"
#include "lib/judge/partition_access.h"
#include "lib/judge/scope.h"
#include "lib/rules/builtin.h"

/* Picks the first partition that holds the job and allows its time. If there is none, and the
 * default cannot hold the job, it picks one whose time limit is too short, so that the refusal is
 * only about the time. The budget of work never stops this search, or else the job would be refused
 * in the default partition or judged by the rules of the wrong one. */
static const struct jc_partition *pick(struct jc_eval_ctx *eval, bool default_holds)
{
    const struct jc_cluster *cluster = eval->facts->cluster;
    const struct jc_partition *too_short = NULL;
    JC_EACH (partition, cluster->partitions, cluster->partition_count) {
        struct jc_obstacle obstacle;
        const struct jc_limits *limits = jc_eval_limits(eval, partition, eval->job);
        if (partition == eval->destinations->partition ||
            !jc_may_suggest(eval->facts, limits, eval->job))
            continue;
        /* jc_place() says that any job may fit a partition with no nodes, so those are skipped. */
        if (!partition->kind_count)
            continue;
        bool admits = jc_admits(eval->facts, limits, eval->job, &obstacle);
        if (!admits && (too_short || default_holds))
            continue;
        struct jc_placement placement = jc_eval_place(eval, partition, eval->job);
        jc_budget_count(eval, &placement);
        if (placement.fit == JC_NEVER_FITS ||
            (admits && !jc_keeps_bounds(eval, limits, eval->job, JC_WHEN_IDLE, &obstacle)))
            continue;
        if (admits)
            return partition;
        too_short = partition;
    }
    return too_short;
}

static const char *message(const struct jc_eval_ctx *eval, const struct jc_partition *picked,
                           bool open)
{
    const char *usual = eval->destinations->name;
    if (eval->dry_run)
        return "";
    if (!usual)
        return jc_format(eval->arena, "Using partition %s, which can hold this job.", picked->name);
    return jc_format(eval->arena, "Using partition %s, since %s %s this job.", picked->name, usual,
                     open ? "cannot hold" : "does not take");
}

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    (void)settings;
    const struct jc_request *job = eval->job;
    if ((job->partition && *job->partition) || job->reservation)
        return;
    if (!eval->facts->cluster) {
        jc_eval_unknown(eval, JC_CLUSTER_FACT);
        return;
    }
    struct jc_destination *usual = eval->destinations;
    struct jc_obstacle obstacle;
    bool open = usual->partition && jc_may_charge(eval->facts, usual->limits, job, &obstacle) &&
                jc_may_use(eval->facts, usual->limits, job, &obstacle);
    bool holds = open && jc_eval_placement(eval, usual)->fit != JC_NEVER_FITS;
    if (holds && jc_admits(eval->facts, usual->limits, job, &obstacle) &&
        jc_keeps_bounds(eval, usual->limits, job, JC_AT_ANY_TIME, &obstacle))
        return;
    const struct jc_partition *picked = pick(eval, holds);
    if (!picked)
        return;
    struct jc_request edited = *job;
    edited.partition = picked->name;
    jc_eval_rewrite(eval, &edited,
                    (struct jc_finding){.cause = JC_CAUSE_PARTITION,
                                        .field = JC_FIELD_PARTITION,
                                        .message = message(eval, picked, open)});
}

static const char *describe(struct jc_arena *arena, const void *settings)
{
    (void)arena, (void)settings;
    return "A job that names no partition goes to another one if the default cannot hold it.";
}

const struct jc_builtin jc_pick_partition = {
    .name = "pick-partition",
    .summary = "A job that names no partition goes to one that can hold it.",
    .explanation = "Slurm tries only the default partition, and would refuse such a job or leave "
                   "it waiting for "
                   "ever. Give --partition to choose for yourself.",
    .level = JC_NOTE,
    .is_rewrite = true,
    .reads = {JC_SIZE_FIELDS | JC_BIT(TIME), JC_NEEDS_GROUPS | JC_NEEDS_ACCOUNTING},
    .writes = JC_BIT(PARTITION),
    .replay_needs = {.given = JC_BIT(PARTITION)},
    .run = run,
    .describe = describe,
};
