/* A change to a queued job by anyone but an administrator.
 *
 * Slurm uses one description for every record of an array or a heterogeneous job, and 22.05 calls
 * the plugin before it checks who is asking. So only the description is changed here, in a way that
 * can be repeated. */
#include "plugin/call.h"

#include "plugin/desc.h"
#include "plugin/edit.h"
#include "plugin/licenses.h"
#include "plugin/pool.h"
#include "plugin/queue.h"
#include "plugin/stops.h"

/* A job that is left unable to run has gained nothing, and one that changes both its partition and
 * its GPU model would fit on neither way there. */
static bool is_about_fit(const struct jc_policy *policy, const struct jc_finding *finding)
{
    JC_EACH (rule, policy->checks, policy->check_count)
        if (jc_equal(rule->id, finding->id))
            return jc_equal(rule->builtin, "fits-cluster");
    return false;
}

static bool refuse_halfway(struct jc_call *call, struct jc_finding finding)
{
    finding.message =
        jc_format(call->arena, "If Slurm applied only part of this update: %s", finding.message);
    finding.hint = "Make one change at a time, starting with those that ask for less.";
    jc_call_refuse(call, finding);
    return false;
}

/* Judges the job as Slurm would leave it if it gave up after the fields in `applied`. Such a job
 * never gets a licence, which comes last. */
static bool check_halfway(struct jc_call *call, const struct jc_request *stored,
                          const struct jc_request *updated, jc_fields applied, bool spared)
{
    struct jc_request left = *stored;
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
        if (applied & JC_FIELD_BIT(field))
            jc_request_set(&left, field, jc_request_get(updated, field));
    if (!jc_request_compare(stored, &left))
        return true;
    const struct jc_verdict *verdict = jc_call_judge(call, stored, &left);
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (finding->level == JC_ERROR && !is_about_fit(call->policy, finding))
            return refuse_halfway(call, *finding);
    if (spared && verdict->capped)
        return refuse_halfway(call, (struct jc_finding){
                                        .id = call->policy->running_cap->id,
                                        .cause = JC_CAUSE_LICENSES,
                                        .message = "The job would come under this limit.",
                                    });
    return true;
}

static bool check_stops(struct jc_call *call, const struct jc_request *stored,
                        const struct jc_request *updated, bool spared)
{
    struct jc_stops stops = jc_update_stops(call->arena, call->job, call->desc);
    JC_EACH (applied, stops.applied, stops.count)
        if (!check_halfway(call, stored, updated, *applied, spared))
            return false;
    return true;
}

/* A running job's owner may clear its licences, which would free its place under the cap. */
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
    jc_edit_text(&call->desc->licenses, licenses ? licenses : "");
}

/* The update may bring the job under a max-running rule whose `when` had spared it. A job that
 * merely lacks its unit, being older than the rule or freed by an administrator, is left alone. */
static bool was_spared(struct jc_call *call, const struct jc_request *stored,
                       const struct jc_request *updated)
{
    const job_record_t *job = call->job;
    if (!IS_JOB_PENDING(job) || job->het_job_offset > 0)
        return false;
    // NOLINTNEXTLINE(readability-suspicious-call-argument): undoing the update judges the old job
    return !jc_call_judge(call, updated, stored)->capped;
}

/* Slurm forgets a job's licences per task when an update names any, so they are named in full. */
static bool cap_anew(struct jc_call *call, uint32_t *slot)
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

static bool judge(struct jc_call *call, uint32_t *slot)
{
    struct jc_request stored = jc_read_stored(call->arena, call->policy, call->job);
    struct jc_request updated = jc_merge_update(call->arena, &stored, call->desc);
    if (!jc_request_compare(&stored, &updated))
        return true;

    struct jc_record record;
    if (jc_call_take_census(call) && jc_queue_find(call->job->job_id, &record))
        call->not_counted = record.weight;
    call->replaced.id = call->job->job_id;
    jc_call_gather(call);
    call->facts.het_part = call->job->het_job_id ? call->job->het_job_offset : 0;

    const struct jc_verdict *verdict = jc_call_judge(call, &stored, &updated);
    if (jc_call_defer_if_early(call, &stored, &updated, verdict))
        return false;
    bool spared = verdict->accepted && call->policy->running_cap && !*slot &&
                  was_spared(call, &stored, &updated);
    if (verdict->accepted && !check_stops(call, &stored, &updated, spared))
        return false;
    if (spared && verdict->capped && !cap_anew(call, slot))
        return false;
    jc_call_answer(call, verdict);
    return verdict->accepted;
}

void jc_update(struct jc_arena *arena, void *context)
{
    struct jc_call *call = context;
    job_desc_msg_t *desc = call->desc;
    uint32_t slot = jc_slot_in(call->job->licenses);
    call->visit = (struct jc_visit){.uid = call->job->user_id};
    if (slot)
        desc->bitflags &= ~(uint64_t)JC_LICENSE_RESET_FLAGS;
    if (!jc_pool_guard(call) || !guard_running_job(call, slot))
        return;
    if (call->policy && !judge(call, &slot))
        return;
    if (desc->licenses && !jc_equal(desc->licenses, call->job->licenses))
        keep_slot(call, jc_own_licenses(arena, desc->licenses), slot);
}
