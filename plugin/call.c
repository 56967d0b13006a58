#include "plugin/call.h"

#include <errno.h>

#include "plugin/accounts.h"
#include "plugin/identity.h"
#include "plugin/log.h"
#include "plugin/reservations.h"

#define COUNTS (JC_NEEDS_JOB_COUNT | JC_NEEDS_JOB_GROUPS)

/* How long an admission counts if nothing shows that it is over. Where its thread's end will show
 * that, it may take as long as a busy controller needs. */
#define TICKET_LIFE (1900 * JC_MILLISECOND)
#define TICKET_LIFE_WITH_THREAD (120 * JC_SECOND)

/* None of these makes a client try again. */
static const int codes[] = {
    [JC_CAUSE_POLICY] = ESLURM_ACCOUNTING_POLICY,
    [JC_CAUSE_TIME] = ESLURM_INVALID_TIME_LIMIT,
    [JC_CAUSE_JOB_COUNT] = ESLURM_ACCOUNTING_POLICY,
    [JC_CAUSE_GRES] = ESLURM_INVALID_GRES,
    [JC_CAUSE_NODE_COUNT] = ESLURM_INVALID_NODE_COUNT,
    [JC_CAUSE_SHAPE] = ESLURM_REQUESTED_NODE_CONFIG_UNAVAILABLE,
    [JC_CAUSE_PARTITION] = ESLURM_INVALID_PARTITION_NAME,
    [JC_CAUSE_LICENSES] = ESLURM_INVALID_LICENSES,
};

static int code_of(const struct jc_verdict *verdict)
{
    if (verdict->accepted)
        return SLURM_SUCCESS;
    const struct jc_finding *first = jc_first_error(verdict);
    bool known = first && first->cause < JC_COUNT(codes) && codes[first->cause];
    return codes[known ? first->cause : JC_CAUSE_POLICY];
}

/* Where the jobs are is left to the exact count. Until then each may be anywhere, which is enough
 * for a user who is under a limit even so. */
static void count_jobs(struct jc_call *call, bool exact)
{
    struct jc_census *census = &call->state->census;
    if (!jc_census_count(census, &call->visit, exact, &call->count))
        jc_fail_memory(call->arena);
    call->facts.active_jobs = jc_max(call->count.active - call->not_counted, 0);
    if (!(call->policy->needs & JC_NEEDS_JOB_GROUPS))
        return;
    call->count.exact = exact;
    if (exact)
        call->facts.job_groups = jc_census_groups(call->arena, census, call->visit.uid,
                                                  call->replaced, &call->facts.job_group_count);
}

static void find_defaults(struct jc_call *call, const struct jc_request *request)
{
    const char *reserved = jc_reservation_partition(request->reservation);
    const char *partition = request->partition || !*reserved ? request->partition : reserved;
    jc_accounts_find(call->arena, request->account, partition, &call->facts.user);
}

static bool same_association(const struct jc_request *one, const struct jc_request *other)
{
    return !(jc_request_compare(one, other) &
             (JC_BIT(ACCOUNT) | JC_BIT(PARTITION) | JC_BIT(RESERVATION)));
}

/* The default QOS goes with the account and the partition, so a job whose rewrites change those is
 * judged again with the QOS that it will get. If that changes the rewrites, there is no such QOS.
 */
static const struct jc_verdict *follow_rewrites(struct jc_call *call,
                                                const struct jc_request *request,
                                                const struct jc_verdict *verdict)
{
    const char *assumed = call->facts.user.default_qos;
    if (!assumed || !*assumed || verdict->request.qos ||
        same_association(request, &verdict->request))
        return verdict;
    find_defaults(call, &verdict->request);
    if (jc_equal(assumed, call->facts.user.default_qos))
        return verdict;
    const struct jc_verdict *again = jc_evaluate(call->arena, call->policy, &call->facts, request);
    if (same_association(&verdict->request, &again->request))
        return again;
    call->facts.user.default_qos = NULL;
    return jc_evaluate(call->arena, call->policy, &call->facts, request);
}

static const struct jc_verdict *evaluate(struct jc_call *call, const struct jc_request *stored,
                                         const struct jc_request *request)
{
    call->facts.cluster = call->state->machine.cluster;
    call->facts.reservation_partition = jc_reservation_partition(request->reservation);
    if (call->policy->needs & JC_NEEDS_ACCOUNTING)
        find_defaults(call, request);
    if (stored)
        return jc_evaluate_update(call->arena, call->policy, &call->facts, stored, request);
    return follow_rewrites(call, request,
                           jc_evaluate(call->arena, call->policy, &call->facts, request));
}

static bool only_count_is_wrong(const struct jc_verdict *verdict)
{
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (finding->cause != JC_CAUSE_JOB_COUNT)
            return false;
    return true;
}

static void answer(struct jc_call *call, const struct jc_verdict *verdict, int code)
{
    const job_record_t *job = call->job;
    struct jc_subject subject = {call->visit.uid, job ? job->job_id : 0,
                                 job ? job->name : call->desc->name};
    const char *help = call->policy && code != EAGAIN ? call->policy->help : NULL;
    const char *text = jc_reply_text(call->arena, verdict, help);
    struct jc_strings lines =
        jc_reply_log(call->arena, verdict, subject, code == EAGAIN ? "deferred" : "refused");
    JC_EACH (line, lines.items, lines.count)
        jc_log(JC_LOG_INFO, "%s", *line);
    if (text)
        jc_call_tell(call, text);
    call->code = code;
}

static void defer(struct jc_call *call, const char *id, const char *message)
{
    struct jc_finding finding = {.id = id, .message = message};
    answer(call, &(struct jc_verdict){.findings = &finding, .finding_count = 1}, EAGAIN);
}

/* No group accounts for the submissions on their way, so they count in every scope. */
static const struct jc_finding *error_with_unseen(struct jc_call *call,
                                                  const struct jc_request *stored,
                                                  const struct jc_request *request)
{
    call->facts.active_jobs += call->count.unseen;
    const struct jc_finding *error = jc_first_error(evaluate(call, stored, request));
    call->facts.active_jobs -= call->count.unseen;
    return error;
}

bool jc_call_take_census(struct jc_call *call)
{
    const struct jc_running_cap *cap = call->policy->running_cap;
    if (!(call->policy->needs & COUNTS) && !(cap && cap->users > 0))
        return false;
    call->visit.thread = jc_thread_id();
    call->visit.now = jc_now();
    if (!jc_census_catch_up(&call->state->census, &call->visit))
        jc_fail_memory(call->arena);
    return true;
}

void jc_call_gather(struct jc_call *call)
{
    unsigned needs = call->policy->needs;
    call->facts = jc_no_facts;
    call->facts.live = true;
    call->facts.by_administrator = call->by_administrator;
    call->facts.user.uid = call->visit.uid;
    call->count.exact = true;
    jc_machine_refresh(&call->state->machine, false);
    if (needs & COUNTS)
        count_jobs(call, false);
    if (needs & (JC_NEEDS_USER_NAME | JC_NEEDS_GROUPS))
        call->identity_pending = !jc_identity_find(call->arena, call->visit.uid, &call->facts.user);
    if (needs & JC_NEEDS_MAINTENANCE)
        call->facts.until_maintenance = jc_until_maintenance();
}

const struct jc_verdict *jc_call_judge(struct jc_call *call, const struct jc_request *stored,
                                       const struct jc_request *request)
{
    const struct jc_verdict *verdict = evaluate(call, stored, request);
    if (verdict->finding_count == 0)
        return verdict;
    bool recount = !call->count.exact;
    if (recount)
        count_jobs(call, true);
    bool new_cluster = !verdict->accepted && !only_count_is_wrong(verdict) &&
                       jc_machine_refresh(&call->state->machine, true);
    return recount || new_cluster ? evaluate(call, stored, request) : verdict;
}

void jc_call_admit(struct jc_call *call, int64_t weight, uint32_t slot)
{
    uint32_t job_id = call->job ? NO_VAL : jc_desc_job_id(call->desc);
    int64_t life = jc_threads_end_with_requests() ? TICKET_LIFE_WITH_THREAD : TICKET_LIFE;
    struct jc_ticket ticket = {
        .visit = call->visit,
        .expires = call->visit.now + life,
        .weight = (uint32_t)weight,
        .slot = slot,
        .job_id = job_id == NO_VAL ? 0 : job_id,
    };
    if (!jc_census_admit(&call->state->census, ticket))
        jc_fail_memory(call->arena);
}

void jc_call_answer(struct jc_call *call, const struct jc_verdict *verdict)
{
    answer(call, verdict, code_of(verdict));
}

void jc_call_refuse(struct jc_call *call, struct jc_finding finding)
{
    jc_call_answer(call, &(struct jc_verdict){.findings = &finding, .finding_count = 1});
}

bool jc_call_defer_if_early(struct jc_call *call, const struct jc_request *stored,
                            const struct jc_request *request, const struct jc_verdict *verdict)
{
    if (call->identity_pending && (verdict->finding_count > 0 || verdict->unchecked.count > 0)) {
        defer(call, JC_RESERVED_ID, "Your user name and groups are still being looked up.");
        return true;
    }
    if (!verdict->accepted || call->count.unseen == 0)
        return false;
    const struct jc_finding *error = error_with_unseen(call, stored, request);
    if (error && !call->count.exact) {
        count_jobs(call, true);
        error = error_with_unseen(call, stored, request);
    }
    if (error)
        defer(call, error->id,
              "Your other submissions, still on their way, may take the last places.");
    return error != NULL;
}

/* An earlier plugin may have left a message of its own. */
void jc_call_tell(struct jc_call *call, const char *text)
{
    if (call->reply)
        xstrfmtcat(*call->reply, "%s%s", *call->reply ? "\n" : "", text);
}
