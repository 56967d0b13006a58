/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A new job, or one part of a heterogeneous job. */
#include "plugin/call.h"

#include "lib/syntax/array.h"
#include "plugin/jobs/licenses.h"
#include "plugin/pool.h"
#include "plugin/request/desc.h"

/* crontab_submit() sends a crontab's lines in order on one thread. A thread that Slurm reuses may
 * go on to another crontab, which shows as a line number that does not rise. */
static bool continues_crontab(const struct jc_crontab *last, pid_t thread, uint32_t line)
{
    return last->thread == thread && (line > last->line || jc_threads_end_with_requests());
}

/* crontab_submit() removes the old crontab's jobs only after every new line has passed, so this
 * leaves them out of the user's count. Returns the state to keep for the next line, which is zero
 * if the job is not from a crontab. */
static struct jc_crontab discount_old_crontab(struct jc_call *call)
{
    const job_desc_msg_t *desc = call->desc;
    struct jc_state *state = call->state;
    struct jc_crontab crontab = state->crontab;
    if (!(desc->bitflags & CRON_JOB) || !desc->crontab_entry || desc->het_job_offset != 0)
        return (struct jc_crontab){0};
    const cron_entry_t *entry = desc->crontab_entry;
    if (!continues_crontab(&crontab, call->caller.thread, entry->line_start))
        crontab = (struct jc_crontab){call->caller.thread, state->job_index.next_serial};
    crontab.line = entry->line_start;
    call->replaced.cron_before = crontab.first_serial;
    call->not_counted =
        jc_job_index_cron_jobs(&state->job_index, desc->user_id, crontab.first_serial);
    return crontab;
}

/* How many jobs the submission counts as. A heterogeneous job counts only in its first part. */
static int64_t weight_of(const struct jc_call *call, const struct jc_request *request)
{
    struct jc_array array;
    if (call->caller.later_part)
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

void jc_decide_submission(struct jc_arena *arena, void *context)
{
    struct jc_call *call = context;
    struct jc_decision *decision = &call->decision;
    const job_desc_msg_t *desc = call->desc;
    uint32_t part = desc->het_job_offset == NO_VAL ? 0 : desc->het_job_offset;
    call->caller = (struct jc_caller){.uid = desc->user_id, .later_part = part > 0};
    call->client = jc_client_of(desc, part > 0);
    call->judge.facts.het_part = part;
    call->judge.facts.script = desc->script;
    if (!call->policy) {
        refuse_without_rules(call);
        return;
    }
    if (!jc_pool_guard(call))
        return;

    bool indexed = jc_call_index_jobs(call);
    struct jc_crontab crontab = discount_old_crontab(call);
    decision->asked = jc_read_submission(arena, call->policy, desc, call->client.interactive);
    const struct jc_verdict *verdict = jc_call_judge(call, &decision->asked, NULL);
    if (!verdict)
        return;
    const char *own = jc_own_licenses(arena, verdict->request.licenses);
    uint32_t slot = 0;
    if (verdict->capped && !jc_pool_borrow(call, own, &slot))
        return;

    jc_call_answer(call, verdict);
    decision->edited = verdict->edit_count > 0 ? &verdict->request : NULL;
    decision->sets_licenses = true;
    /* A copy, because the edits may free the text that `own` points into. */
    decision->licenses = jc_copy(arena, jc_licenses_with_slot(arena, own, slot));
    decision->crontab = crontab;
    if (indexed)
        jc_call_admit(call, weight_of(call, &decision->asked), slot);
}
