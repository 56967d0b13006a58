/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/pool.h"

#include <inttypes.h>
#include <time.h>

#include "plugin/jobs/licenses.h"
#include "plugin/jobs/queue.h"
#include "plugin/log.h"

#define REPORT_INTERVAL (60 * JC_SECOND)
#define FIX "put the lines from `jobcheck-admin slurm-conf` in slurm.conf and reconfigure"

/* How many units the slot's licence has, or 0 if slurm.conf does not declare it. */
static int64_t units_of(struct jc_call *call, uint32_t slot)
{
    struct jc_license_size *known = &call->state->license_sizes[slot % JC_LICENSE_SIZES];
    int64_t epoch = jc_queue_epoch();
    if (!slot)
        return 0;
    if (known->slot == slot && known->epoch == epoch)
        return known->units;
    uint32_t units = get_total_license_cnt((char *)jc_slot_name(call->arena, slot));
    /* The epoch is a time in whole seconds. A second reconfigure in the same second would not
     * change it, so nothing is cached until that second has passed. */
    if (units > 0 && epoch < time(NULL))
        *known = (struct jc_license_size){epoch, slot, units};
    return units;
}

/* Logs that a licence's size differs from the rule's limit. The limit is still enforced, at the
 * licence's size, so one line each REPORT_INTERVAL is enough. */
static void log_wrong_size(struct jc_call *call, uint32_t slot, int64_t units)
{
    const struct jc_running_cap *cap = call->policy->running_cap;
    int64_t *reported_at = &call->state->pool_reported_at;
    if (*reported_at && call->caller.now - *reported_at < REPORT_INTERVAL)
        return;
    *reported_at = call->caller.now;
    jc_log(JC_LOG_ERROR, "[%s] the limit is %" PRId64 ", but the licence %s has %" PRId64 ": " FIX,
           cap->id, cap->limit, jc_slot_name(call->arena, slot), units);
}

/* No slot can be had, so on_error decides. Returns true if the job is accepted without one. */
static bool lack_slot(struct jc_call *call, const char *problem, const char *hint)
{
    const char *id = call->policy->running_cap->id;
    if (call->policy->accept_on_error) {
        jc_log(JC_LOG_ERROR, "[%s] not enforced for uid=%" PRIu32 ": %s %s", id, call->caller.uid,
               problem, hint);
        return true;
    }
    const char *message =
        jc_format(call->arena, "The limit on running jobs cannot be applied: %s", problem);
    jc_call_refuse(call, (struct jc_finding){id, message, hint, .cause = JC_CAUSE_LICENSES});
    return false;
}

static bool report_shortage(struct jc_call *call, uint32_t slot)
{
    if (slot)
        return lack_slot(call,
                         jc_format(call->arena, "slurm.conf does not declare the licence %s.",
                                   jc_slot_name(call->arena, slot)),
                         "An administrator must " FIX ".");
    return lack_slot(call,
                     jc_format(call->arena, "its pool for %s is used up.",
                               jc_counted(call->arena, call->policy->running_cap->users, "user")),
                     "Try again later, or ask an administrator to raise the rule's `users`.");
}

bool jc_pool_borrow(struct jc_call *call, const char *own, uint32_t *slot)
{
    const struct jc_running_cap *cap = call->policy->running_cap;
    struct jc_job_index *job_index = &call->state->job_index;
    *slot = 0;
    if (!cap || cap->users == 0)
        return true;
    /* Slurm's _build_license_list() does not take a choice of licences together with a required
     * one. The rule has already refused a new job with such a choice, unless on_error accepts. */
    if (own && strchr(own, '|'))
        return lack_slot(call, "--licenses gives a choice with `|`.", "Name one licence.");

    uint32_t found = jc_job_index_slot(job_index, call->caller.uid, (uint32_t)cap->users);
    int64_t units = units_of(call, found);
    if (units == 0) {
        jc_job_index_reclaim(job_index);
        found = jc_job_index_slot(job_index, call->caller.uid, (uint32_t)cap->users);
        units = units_of(call, found);
    }
    if (units == 0)
        return report_shortage(call, found);
    if (units != cap->limit)
        log_wrong_size(call, found, units);
    *slot = found;
    return true;
}

bool jc_pool_guard(struct jc_call *call)
{
    if (!xstrstr(call->desc->tres_per_task, JC_POOL_PREFIX))
        return true;
    jc_call_refuse(call,
                   (struct jc_finding){
                       .id = JC_RESERVED_ID,
                       .cause = JC_CAUSE_LICENSES,
                       .message = "Licences named " JC_POOL_PREFIX "* are not for jobs to ask for.",
                       .hint = "Leave them out of --tres-per-task.",
                   });
    return false;
}
