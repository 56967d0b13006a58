/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A change to a queued job by anyone but an operator or an administrator.
 *
 * update_job_str() passes one description to _update_job() for every record of an array or a
 * heterogeneous job, and 22.05 calls the plugin before it checks who is asking. So the job record
 * is never changed here. Only the description is, and the next record sees that change as if
 * the user had made it. */
#include "plugin/call.h"

#include "plugin/jobs/licenses.h"
#include "plugin/jobs/queue.h"
#include "plugin/pool.h"
#include "plugin/request/desc.h"

/* _update_job() lets the owner of a running job clear its licences, which would take the job out of
 * max-running's count. Returns false, with the call refused, for such an update. */
static bool guard_running_job(struct jc_call *call, uint32_t slot)
{
    const char *licenses = call->desc->licenses;
    if (!slot || !licenses || IS_JOB_PENDING(call->job) || jc_equal(licenses, call->job->licenses))
        return true;
    const struct jc_running_cap *cap = call->policy ? call->policy->running_cap : NULL;
    jc_call_refuse(call, (struct jc_finding){
                             .id = cap ? cap->id : JC_RESERVED_ID,
                             .cause = JC_CAUSE_LICENSES,
                             .message = "A job's licences cannot be changed once it has started.",
                         });
    return false;
}

/* The job keeps its unit of the pool, and gains no other, whatever the update names. */
static void keep_slot(struct jc_call *call, const char *own, uint32_t slot)
{
    const char *licenses = jc_licenses_with_slot(call->arena, own, slot);
    call->decision.sets_licenses = true;
    call->decision.licenses = licenses ? licenses : "";
}

/* Gives a slot to a job that this update brings under max-running. The job's other licences are
 * named in full, because _set_tot_license_req() drops those per task when an update names any. */
static bool give_slot(struct jc_call *call, uint32_t *slot)
{
    const char *named = call->desc->licenses;
    const char *own = jc_own_licenses(call->arena, named ? named : call->job->licenses);
    if (!jc_pool_borrow(call, own, slot))
        return false;
    if (*slot) {
        jc_call_admit(call, 0, *slot);
        keep_slot(call, own, *slot);
    }
    return true;
}

/* Returns false if the update is refused or deferred. Sets `slot` if the job gains one. */
static bool judge(struct jc_call *call, uint32_t *slot)
{
    const job_record_t *job = call->job;
    struct jc_request stored = jc_read_stored(call->arena, call->policy, job);
    struct jc_update update = jc_read_update(call->arena, job, call->desc);
    struct jc_record record;
    if (jc_call_index_jobs(call) && jc_queue_find(job->job_id, &record))
        call->not_counted = record.weight;
    call->judge.facts.has_started = !IS_JOB_PENDING(job);
    call->replaced.id = job->job_id;
    call->judge.facts.het_part = job->het_job_id ? job->het_job_offset : 0;

    const struct jc_verdict *verdict = jc_call_judge(call, &stored, &update);
    if (!verdict || (verdict->newly_capped && !give_slot(call, slot)))
        return false;
    jc_call_answer(call, verdict);
    return true;
}

void jc_decide_update(struct jc_arena *arena, void *context)
{
    struct jc_call *call = context;
    const job_desc_msg_t *desc = call->desc;
    uint32_t slot = jc_slot_in(call->job->licenses);
    call->caller = (struct jc_caller){.uid = call->job->user_id};
    call->decision.keeps_licenses = slot > 0;
    call->decision.keeps_time = JC_QOS_UPDATE_SETS_TIME && desc->qos && desc->time_limit == NO_VAL;
    if (!jc_pool_guard(call) || !guard_running_job(call, slot))
        return;
    if (call->policy && !judge(call, &slot))
        return;
    if (desc->licenses && !jc_equal(desc->licenses, call->job->licenses))
        keep_slot(call, jc_own_licenses(arena, desc->licenses), slot);
}
