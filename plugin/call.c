/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/call.h"

#include <errno.h>

#include "lib/journal/line.h"
#include "plugin/identity/identity.h"
#include "plugin/records/reservations.h"
#include "plugin/request/desc.h"

#define COUNTS (JC_NEEDS_JOB_COUNT | JC_NEEDS_JOB_GROUPS)

/* How long a job counts as in flight if nothing shows that its request is over. Where each request
 * has its own thread, the end of that thread shows it, so the limit can be long enough for a busy
 * controller. */
#define INFLIGHT_LIFE (1900 * JC_MILLISECOND)
#define INFLIGHT_LIFE_WITH_THREAD (120 * JC_SECOND)

enum {
    USUAL_LINE = 1024 /* of the journal, in bytes */
};

/* Slurm's error code for each cause of a refusal. Clients retry on none of them. */
static const int codes[] = {
    [JC_CAUSE_POLICY] = ESLURM_ACCOUNTING_POLICY,
    [JC_CAUSE_TIME] = ESLURM_INVALID_TIME_LIMIT,
    [JC_CAUSE_JOB_COUNT] = ESLURM_ACCOUNTING_POLICY,
    [JC_CAUSE_GRES] = ESLURM_INVALID_GRES,
    [JC_CAUSE_NODE_COUNT] = ESLURM_INVALID_NODE_COUNT,
    [JC_CAUSE_SHAPE] = ESLURM_REQUESTED_NODE_CONFIG_UNAVAILABLE,
    [JC_CAUSE_PARTITION] = ESLURM_INVALID_PARTITION_NAME,
    [JC_CAUSE_LICENSES] = ESLURM_INVALID_LICENSES,
    [JC_CAUSE_ACCOUNT] = ESLURM_INVALID_ACCOUNT,
    [JC_CAUSE_QOS] = ESLURM_INVALID_QOS,
    [JC_CAUSE_MIXED_ASSOCIATIONS] = ESLURM_PARTITION_ASSOC,
    [JC_CAUSE_RESERVATION] = ESLURM_RESERVATION_INVALID,
    [JC_CAUSE_RESERVATION_ACCESS] = ESLURM_RESERVATION_ACCESS,
};

static int code_of(const struct jc_verdict *verdict)
{
    if (verdict->accepted)
        return SLURM_SUCCESS;
    const struct jc_finding *first = jc_first_error(verdict);
    bool known = first && first->cause < JC_COUNT(codes) && codes[first->cause];
    return codes[known ? first->cause : JC_CAUSE_POLICY];
}

static void answer(struct jc_call *call, const struct jc_verdict *verdict, int code)
{
    const job_record_t *job = call->job;
    struct jc_subject subject = {call->caller.uid, job ? job->job_id : 0,
                                 job ? job->name : call->desc->name};
    const char *help = call->policy && code != EAGAIN ? call->policy->help : NULL;
    struct jc_decision *decision = &call->decision;
    decision->code = code;
    decision->log =
        jc_reply_log(call->arena, verdict, subject, code == EAGAIN ? "deferred" : "refused");
    if (!verdict->accepted || !call->client.parsable)
        decision->reply = jc_reply_text(call->arena, verdict, help);
}

static uint32_t gid_of(const struct jc_call *call)
{
    return call->job ? call->job->group_id : call->desc->group_id;
}

struct journalling {
    struct jc_journal_entry entry;
    struct jc_journal_line *line;
};

static void write_line(struct jc_arena *arena, void *context)
{
    struct journalling *journalling = context;
    struct jc_buffer text = {arena, jc_alloc(arena, USUAL_LINE, 1), 0, USUAL_LINE};
    jc_journal_begin(&text, &journalling->entry);
    if (journalling->line->has_user)
        jc_journal_add_user(&text, &journalling->entry.facts.user);
    if (journalling->line->has_group)
        jc_journal_add_group(&text, journalling->entry.facts.group);
    journalling->line->text = text.bytes;
}

/* If the line cannot be made, it alone is lost. */
static void answer_and_record(struct jc_call *call, const struct jc_verdict *verdict, int code,
                              bool by_rules)
{
    answer(call, verdict, code);
    if (!call->policy || !call->policy->journal)
        return;
    struct journalling journalling = {{call->policy->fingerprint, call->judge.facts, call->request,
                                       call->update, call->job ? call->job->job_id : 0, verdict,
                                       code == EAGAIN, by_rules},
                                      &call->decision.journal};
    struct jc_facts *facts = &journalling.entry.facts;
    facts->user.uid = call->caller.uid;
    facts->cluster = call->state->cluster_cache.cluster;
    *journalling.line = (struct jc_journal_line){
        NULL, facts->user.groups.count > 0, facts->group != NULL, call->caller.uid, gid_of(call)};
    jc_try(call->arena, write_line, &journalling);
}

void jc_call_answer(struct jc_call *call, const struct jc_verdict *verdict)
{
    answer_and_record(call, verdict, code_of(verdict), true);
}

void jc_call_add_advice(struct jc_call *call, const struct jc_verdict *verdict)
{
    answer(call, verdict, SLURM_SUCCESS);
}

void jc_call_refuse(struct jc_call *call, struct jc_finding finding)
{
    struct jc_verdict verdict = {.findings = &finding, .finding_count = 1};
    answer_and_record(call, &verdict, code_of(&verdict), false);
}

/* Answers EAGAIN, on which sbatch, salloc and srun try again by themselves. */
static void defer(struct jc_call *call, const char *id, const char *message)
{
    struct jc_finding finding = {.id = id, .message = message};
    answer_and_record(call, &(struct jc_verdict){.findings = &finding, .finding_count = 1}, EAGAIN,
                      false);
}

void jc_call_admit(struct jc_call *call, int64_t weight, uint32_t slot)
{
    uint32_t job_id = call->job ? NO_VAL : jc_desc_job_id(call->desc);
    int64_t life = jc_threads_end_with_requests() ? INFLIGHT_LIFE_WITH_THREAD : INFLIGHT_LIFE;
    call->decision.admitted = (struct jc_inflight_job){
        .caller = call->caller,
        .expires = call->caller.now + life,
        .weight = (uint32_t)weight,
        .slot = slot,
        .job_id = job_id == NO_VAL ? 0 : job_id,
    };
}

bool jc_call_index_jobs(struct jc_call *call)
{
    const struct jc_running_cap *cap = call->policy->running_cap;
    if (!(call->policy->needs & COUNTS) && !(cap && cap->users > 0))
        return false;
    call->caller.thread = jc_thread_id();
    call->caller.now = jc_now();
    call->caller.heterogeneous = !call->job && call->desc->het_job_offset != NO_VAL;
    if (!jc_job_index_catch_up(&call->state->job_index, &call->caller))
        jc_fail_memory(call->arena);
    return true;
}

/* Only an exact count finds the partition, account and QOS of each job. After a quick count every
 * job counts in every scope, which is enough to accept a user who is still under the limit. */
static void count_jobs(struct jc_call *call, bool exact)
{
    struct jc_job_index *job_index = &call->state->job_index;
    struct jc_facts *facts = &call->judge.facts;
    if (!jc_job_index_count(job_index, &call->caller, exact, &call->count))
        jc_fail_memory(call->arena);
    facts->active_jobs = jc_max(call->count.active - call->not_counted, 0);
    if (!(call->policy->needs & JC_NEEDS_JOB_GROUPS))
        return;
    call->count.exact = exact;
    if (exact)
        facts->job_groups = jc_job_index_groups(call->arena, job_index, call->caller.uid,
                                                call->replaced, &facts->job_group_count);
}

static void gather_facts(struct jc_call *call)
{
    unsigned needs = call->policy->needs;
    struct jc_facts *facts = &call->judge.facts;
    facts->user.uid = call->caller.uid;
    facts->knows_arguments = true;
    facts->arguments = jc_script_arguments(call->desc, call->job);
    jc_attach_record_source(call->arena, facts, &call->state->default_accounts);
    call->count.exact = true;
    jc_cluster_cache_refresh(&call->state->cluster_cache, false);
    if (needs & COUNTS)
        count_jobs(call, false);
    if (needs & (JC_NEEDS_USER_NAME | JC_NEEDS_GROUPS))
        call->identity_pending = !jc_identity_find(call->arena, call->caller.uid, &facts->user);
    if (needs & JC_NEEDS_GROUP_OF_JOB)
        call->identity_pending |= !jc_identity_find_group(call->arena, gid_of(call), &facts->group);
    if (needs & JC_NEEDS_MAINTENANCE)
        facts->until_maintenance = jc_until_maintenance();
}

/* `unseen` is how many in-flight jobs to count beside those in the queue. Their partition, account
 * and QOS are not known, so they count in every scope. */
static const struct jc_verdict *judge(struct jc_call *call, const struct jc_request *request,
                                      const struct jc_update *update, int64_t unseen)
{
    struct jc_judge judge = call->judge;
    judge.facts.cluster = call->state->cluster_cache.cluster;
    judge.facts.active_jobs += unseen;
    const struct jc_verdict *verdict = update
                                           ? jc_judge_update(call->arena, &judge, request, update)
                                           : jc_judge_submission(call->arena, &judge, request, 1);
    if (!verdict)
        jc_fail_again(call->arena);
    return verdict;
}

static bool only_count_is_wrong(const struct jc_verdict *verdict)
{
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (finding->cause != JC_CAUSE_JOB_COUNT)
            return false;
    return true;
}

/* No job is refused on a count or a cluster that may be out of date. Returns whether either has
 * been renewed. */
static bool renew_facts(struct jc_call *call, const struct jc_verdict *verdict)
{
    bool recount = verdict->finding_count > 0 && !call->count.exact;
    if (recount)
        count_jobs(call, true);
    bool new_cluster = !verdict->accepted && !only_count_is_wrong(verdict) &&
                       jc_cluster_cache_refresh(&call->state->cluster_cache, true);
    return recount || new_cluster;
}

/* The error that would refuse the job if all of the user's in-flight jobs reached the queue, or
 * NULL. */
static const struct jc_finding *error_with_unseen(struct jc_call *call,
                                                  const struct jc_request *request,
                                                  const struct jc_update *update)
{
    if (call->count.unseen == 0)
        return NULL;
    const struct jc_finding *error =
        jc_first_error(judge(call, request, update, call->count.unseen));
    if (!error || call->count.exact)
        return error;
    count_jobs(call, true);
    return jc_first_error(judge(call, request, update, call->count.unseen));
}

const struct jc_verdict *jc_call_judge(struct jc_call *call, const struct jc_request *request,
                                       const struct jc_update *update)
{
    call->request = request;
    call->update = update;
    gather_facts(call);
    const struct jc_verdict *verdict = judge(call, request, update, 0);
    if (renew_facts(call, verdict))
        verdict = judge(call, request, update, 0);
    if (call->identity_pending && (verdict->finding_count > 0 || verdict->unchecked.count > 0)) {
        defer(call, JC_RESERVED_ID, "Your user name and groups are still being looked up.");
        return NULL;
    }
    if (!verdict->accepted) {
        jc_call_answer(call, verdict);
        return NULL;
    }
    const struct jc_finding *error = error_with_unseen(call, request, update);
    if (error)
        defer(call, error->id,
              "Your other submissions, still on their way, may take the last places.");
    return error ? NULL : verdict;
}
