/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/submission.h"

#include "lib/judge/records.h"
#include "lib/judge/stored.h"
#include "lib/syntax/release.h"

/* One call of either entry point. */
struct task {
    struct jc_judge judge;
    const struct jc_request *requests; /* the parts, or the one stored job */
    size_t count;
    const struct jc_update *update;
    struct jc_verdict *verdicts;
};

static const struct jc_verdict *evaluate(struct jc_arena *arena, const struct jc_judge *judge,
                                         const struct jc_request *stored,
                                         const struct jc_request *request, unsigned how)
{
    return jc_evaluate_as(arena, judge->policy, &judge->facts, stored, request,
                          judge->wordless ? how | JC_WORDLESS : how);
}

static bool same_association(const struct jc_request *one, const struct jc_request *other)
{
    return !(jc_request_compare(one, other) & JC_FIELDS_IN(JC_PLACES | JC_CHARGES));
}

/* The default QOS depends on the account and the partition, so a job whose rewrites change those is
 * judged again with the QOS that it will get. If the rewrites then choose yet another account or
 * partition, it is judged a third time with the default QOS unknown. */
static const struct jc_verdict *judge_part(struct jc_arena *arena, struct jc_judge judge,
                                           const struct jc_request *part)
{
    jc_settle_default_qos(arena, &judge.facts, part);
    const struct jc_verdict *verdict = evaluate(arena, &judge, NULL, part, 0);
    const char *assumed = judge.facts.user.default_qos;
    if (!assumed || !*assumed || verdict->request.qos || same_association(part, &verdict->request))
        return verdict;

    struct jc_judge rewritten = judge;
    jc_settle_default_qos(arena, &rewritten.facts, &verdict->request);
    judge.facts.user = rewritten.facts.user;
    if (jc_equal(assumed, judge.facts.user.default_qos))
        return verdict;
    const struct jc_verdict *again = evaluate(arena, &judge, NULL, part, 0);
    if (same_association(&verdict->request, &again->request))
        return again;
    judge.facts.user.default_qos = NULL;
    return evaluate(arena, &judge, NULL, part, 0);
}

static void judge_parts(struct jc_arena *arena, void *context)
{
    struct task *task = context;
    task->verdicts = JC_NEW_ARRAY(arena, struct jc_verdict, task->count);
    bool accepted = true;
    for (size_t i = 0; i < task->count; i++, task->judge.facts.het_part++) {
        task->verdicts[i] = *judge_part(arena, task->judge, &task->requests[i]);
        /* From 23.02 _slurm_rpc_submit_batch_het_job() and _slurm_rpc_allocate_het_job() refuse a
         * licence on any part but the first. */
        task->verdicts[i].capped &= task->judge.facts.het_part == 0;
        accepted &= task->verdicts[i].accepted;
    }
    for (size_t i = 0; !accepted && i < task->count; i++)
        jc_verdict_refuse(&task->verdicts[i], &task->requests[i]);
}

const struct jc_verdict *jc_judge_submission(struct jc_arena *arena, const struct jc_judge *judge,
                                             const struct jc_request *parts, size_t count)
{
    struct task task = {*judge, parts, count};
    return jc_try(arena, judge_parts, &task) ? task.verdicts : NULL;
}

/* Whether the `when` or `except` of max-running left the stored job out. A job that merely lacks
 * its licence, being older than the rule or freed by an administrator, is left alone. */
static bool was_exempt_from_cap(struct jc_arena *arena, struct jc_judge judge,
                                const struct jc_request *stored, const struct jc_request *merged)
{
    jc_settle_default_qos(arena, &judge.facts, stored);
    /* The stored job must be judged without rewrites, which happens only for an update. So this
     * judges the reverse update, from `merged` back to `stored`. */
    const struct jc_request *before = merged;
    const struct jc_request *after = stored;
    return !evaluate(arena, &judge, before, after, JC_WORDLESS | JC_PARTIAL_UPDATE)->capped;
}

/* The error that forbids leaving the job as `partial`, or NULL. _update_job() applies licences near
 * its end, so a partial job that comes under max-running would have no slot. */
static const struct jc_finding *partial_error(struct jc_arena *arena, struct jc_judge judge,
                                              const struct jc_request *stored,
                                              const struct jc_request *partial, bool was_exempt)
{
    jc_settle_default_qos(arena, &judge.facts, partial);
    const struct jc_verdict *verdict =
        evaluate(arena, &judge, stored, partial, JC_PARTIAL_UPDATE | JC_WORDLESS);
    if (!verdict->accepted)
        return jc_first_error(evaluate(arena, &judge, stored, partial, JC_PARTIAL_UPDATE));
    if (!was_exempt || !verdict->capped)
        return NULL;
    struct jc_finding *error = JC_NEW(arena, struct jc_finding);
    *error =
        (struct jc_finding){judge.policy->running_cap->id, "The job would come under this limit.",
                            .cause = JC_CAUSE_LICENSES, .field = JC_NO_FIELD};
    return error;
}

static void refuse_for_partial(struct jc_arena *arena, struct jc_verdict *verdict,
                               struct jc_finding error)
{
    error.message =
        jc_format(arena, "If Slurm applied only part of this update: %s", error.message);
    error.hint = "Make one change at a time, starting with those that ask for less.";
    *verdict = (struct jc_verdict){.request = verdict->request};
    *JC_APPEND(arena, verdict->findings, verdict->finding_count) = error;
}

static void judge_update(struct jc_arena *arena, void *context)
{
    struct task *task = context;
    struct jc_judge *judge = &task->judge;
    const struct jc_cluster *cluster = judge->facts.cluster;
    struct jc_request stored = *task->requests;
    stored.unsure |= jc_unsure_fields(judge->policy, cluster) & ~stored.defaulted;
    int release = jc_release_or_newest(cluster ? cluster->settings.slurm_version : NULL);
    struct jc_request merged = jc_update_merge(arena, &stored, task->update, release);

    struct jc_verdict *verdict = task->verdicts = JC_NEW(arena, struct jc_verdict);
    jc_settle_default_qos(arena, &judge->facts, &merged);
    *verdict = *evaluate(arena, judge, &stored, &merged, 0);
    if (!verdict->accepted || !jc_request_compare(&stored, &merged))
        return;
    const struct jc_running_cap *cap = judge->policy->running_cap;
    bool was_exempt = cap && cap->users > 0 && !task->update->cap_is_settled &&
                      was_exempt_from_cap(arena, *judge, &stored, &merged);
    verdict->newly_capped = was_exempt && verdict->capped;

    struct jc_partial_updates partials = jc_partial_updates(arena, &stored, task->update, &merged);
    JC_EACH (partial, partials.items, partials.count) {
        const struct jc_finding *error = partial_error(arena, *judge, &stored, partial, was_exempt);
        if (error) {
            refuse_for_partial(arena, verdict, *error);
            return;
        }
    }
}

const struct jc_verdict *jc_judge_update(struct jc_arena *arena, const struct jc_judge *judge,
                                         const struct jc_request *stored,
                                         const struct jc_update *update)
{
    struct task task = {*judge, stored, 1, update};
    return jc_try(arena, judge_update, &task) ? task.verdicts : NULL;
}
