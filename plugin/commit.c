/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Carries out a decision. Only Slurm's allocator is used here, and it aborts if memory runs out. So
 * no step returns a failure, and a job is never left half edited. */
#include "plugin/call.h"

#include "plugin/log.h"
#include "plugin/request/edit.h"

void jc_send_answer(struct jc_call *call)
{
    const struct jc_decision *decision = &call->decision;
    JC_EACH (line, decision->log.items, decision->log.count)
        jc_log(JC_LOG_INFO, "%s", *line);
    /* An earlier plugin may have left a message of its own. */
    if (call->reply && decision->reply)
        xstrfmtcat(*call->reply, "%s%s", *call->reply ? "\n" : "", decision->reply);
}

void jc_commit(struct jc_call *call)
{
    const struct jc_decision *decision = &call->decision;
    jc_send_answer(call);
    if (call->policy && call->policy->journal)
        jc_journal_add(call->policy->journal, decision->journal);
    if (!call->job)
        call->state->crontab = decision->crontab;
    if (decision->edited)
        jc_edit_desc(call->desc, &decision->asked, decision->edited);
    if (decision->keeps_licenses)
        call->desc->bitflags &= ~(uint64_t)JC_LICENSE_RESET_FLAGS;
    if (decision->keeps_time && call->job)
        call->desc->time_limit = call->job->time_limit;
    if (decision->sets_licenses)
        jc_edit_text(&call->desc->licenses, decision->licenses);
}
