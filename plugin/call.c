#include "plugin/call.h"

#include <errno.h>

#include "plugin/identity.h"
#include "plugin/log.h"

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

static void count_jobs(struct jc_call *call, bool exact)
{
    if (!jc_census_count(&call->state->census, &call->visit, exact, &call->count))
        jc_fail_memory(call->arena);
    call->facts.active_jobs = jc_max(call->count.active - call->not_counted, 0);
}

/* Like Slurm, this finds none for a list of reservations. An unknown one is Slurm's to refuse. */
static const char *reservation_partition(const char *name)
{
    const slurmctld_resv_t *reservation = name ? find_resv_name((char *)name) : NULL;
    return reservation && reservation->partition ? reservation->partition : "";
}

static const struct jc_verdict *evaluate(struct jc_call *call, const struct jc_request *stored,
                                         const struct jc_request *request)
{
    call->facts.cluster = call->state->machine.cluster;
    call->facts.reservation_partition = reservation_partition(request->reservation);
    return stored ? jc_evaluate_update(call->arena, call->policy, &call->facts, stored, request)
                  : jc_evaluate(call->arena, call->policy, &call->facts, request);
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

bool jc_call_take_census(struct jc_call *call)
{
    const struct jc_running_cap *cap = call->policy->running_cap;
    if (!(call->policy->needs & JC_NEEDS_JOB_COUNT) && !(cap && cap->users > 0))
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
    if (needs & JC_NEEDS_JOB_COUNT)
        count_jobs(call, false);
    if (needs & (JC_NEEDS_USER_NAME | JC_NEEDS_GROUPS))
        call->identity_pending = !jc_identity_find(call->arena, call->visit.uid, &call->facts.user);
    if (needs & JC_NEEDS_ACCOUNTING && !slurm_with_slurmdbd())
        call->facts.user.default_account = call->facts.user.default_qos = "";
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

void jc_call_defer(struct jc_call *call, const char *id, const char *message)
{
    struct jc_finding finding = {.id = id, .message = message};
    answer(call, &(struct jc_verdict){.findings = &finding, .finding_count = 1}, EAGAIN);
}

/* An earlier plugin may have left a message of its own. */
void jc_call_tell(struct jc_call *call, const char *text)
{
    if (call->reply)
        xstrfmtcat(*call->reply, "%s%s", *call->reply ? "\n" : "", text);
}
