/* A new job, or one part of a heterogeneous job. */
#include "plugin/call.h"

#include "lib/syntax/array.h"
#include "plugin/advise.h"
#include "plugin/desc.h"
#include "plugin/edit.h"
#include "plugin/licenses.h"
#include "plugin/pool.h"

/* Only the first part of a heterogeneous job has the script. The others follow on its thread. */
static bool is_interactive(const struct jc_call *call)
{
    static _Thread_local bool first_part_is;
    if (!call->visit.continues)
        first_part_is = !call->desc->script;
    return first_part_is;
}

/* A crontab's lines come in order on one thread, which in a pool may bring the next crontab too. */
static bool continues_crontab(const struct jc_crontab *last, pid_t thread, uint32_t line)
{
    return last->thread == thread && (line > last->line || jc_threads_end_with_requests());
}

/* A new crontab replaces the old one, whose jobs stay in the queue until every line has passed.
 * Returns what the next line must know. */
static struct jc_crontab discount_old_crontab(struct jc_call *call)
{
    const job_desc_msg_t *desc = call->desc;
    struct jc_state *state = call->state;
    struct jc_crontab crontab = state->crontab;
    state->crontab = (struct jc_crontab){0};
    if (!(desc->bitflags & CRON_JOB) || !desc->crontab_entry || desc->het_job_offset != 0)
        return state->crontab;
    const cron_entry_t *entry = desc->crontab_entry;
    if (!continues_crontab(&crontab, call->visit.thread, entry->line_start))
        crontab = (struct jc_crontab){call->visit.thread, state->census.next_id};
    crontab.line = entry->line_start;
    call->replaced.cron_before = crontab.first_id;
    call->not_counted = jc_census_cron_jobs(&state->census, desc->user_id, crontab.first_id);
    return crontab;
}

static int64_t weight_of(const struct jc_call *call, const struct jc_request *request)
{
    struct jc_array array;
    if (call->visit.continues)
        return 0;
    return request->array && !jc_array_parse(call->arena, request->array, &array) ? array.size : 1;
}

static void refuse_without_rules(struct jc_call *call)
{
    jc_call_refuse(call, (struct jc_finding){
                             .id = JC_RESERVED_ID,
                             .message = jc_format(call->arena, "The site's rules do not load: %s",
                                                  call->failure),
                             .hint = "No job is accepted until an administrator mends that file.",
                         });
}

static void accept_job(struct jc_call *call, const struct jc_request *asked,
                       const struct jc_verdict *verdict, bool counted)
{
    const char *own = jc_own_licenses(call->arena, verdict->request.licenses);
    uint32_t slot = 0;
    /* From 23.02 Slurm refuses a licence on any part but the first. */
    if (verdict->capped && !call->visit.continues && !jc_pool_borrow(call, own, &slot))
        return;
    const char *licenses = jc_copy(call->arena, jc_licenses_with_slot(call->arena, own, slot));
    if (counted)
        jc_call_admit(call, weight_of(call, asked), slot);
    jc_call_answer(call, verdict);
    if (verdict->edit_count > 0)
        jc_edit_desc(call->desc, asked, &verdict->request);
    jc_edit_text(&call->desc->licenses, licenses);
}

void jc_submit(struct jc_arena *arena, void *context)
{
    struct jc_call *call = context;
    const job_desc_msg_t *desc = call->desc;
    uint32_t part = desc->het_job_offset == NO_VAL ? 0 : desc->het_job_offset;
    call->visit = (struct jc_visit){.uid = desc->user_id, .continues = part > 0};
    if (!call->policy) {
        refuse_without_rules(call);
        return;
    }
    if (!jc_pool_guard(call))
        return;

    bool counted = jc_call_take_census(call);
    struct jc_crontab crontab = discount_old_crontab(call);
    jc_call_gather(call);
    call->facts.het_part = part;

    struct jc_request asked = jc_read_submission(arena, call->policy, desc, is_interactive(call));
    const struct jc_verdict *verdict = jc_call_judge(call, NULL, &asked);
    if (jc_call_defer_if_early(call, NULL, &asked, verdict))
        return;
    if (verdict->accepted)
        accept_job(call, &asked, jc_add_advice(call, verdict), counted);
    else
        jc_call_answer(call, verdict);
    if (call->code == SLURM_SUCCESS)
        call->state->crontab = crontab;
}
