/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/jobs/inflight.h"

#include <stdlib.h>

#include "lib/base/arena.h"

/* Asking after a thread is a system call, so other users' in-flight jobs are left alone while
 * fresh. */
#define FRESH (50 * JC_MILLISECOND)

/* The user's lightest in-flight job that has no credit, or their heaviest that has. NULL if none.
 */
static struct jc_inflight_job *next_to_change(struct jc_inflight *inflight, uint32_t uid,
                                              bool credited)
{
    struct jc_inflight_job *best = NULL;
    JC_EACH (admitted, inflight->jobs, inflight->count) {
        if (admitted->caller.uid != uid || admitted->credited != credited)
            continue;
        if (!best || (credited ? admitted->weight > best->weight : admitted->weight < best->weight))
            best = admitted;
    }
    return best;
}

static bool is_over(const struct jc_inflight_job *admitted, const struct jc_caller *caller)
{
    if (admitted->caller.thread == caller->thread)
        return !caller->continues;
    if (caller->now >= admitted->expires)
        return true;
    if (admitted->caller.uid != caller->uid && caller->now - admitted->caller.now < FRESH)
        return false;
    return !jc_thread_lives(admitted->caller.thread);
}

/* Any record or vanished id that was seen may have been this in-flight job's, so it takes one of
 * each. */
static void retire(struct jc_inflight *inflight, size_t index)
{
    struct jc_inflight_job admitted = inflight->jobs[index];
    inflight->jobs[index] = inflight->jobs[--inflight->count];
    struct jc_inflight_job *holder =
        admitted.credited ? NULL : next_to_change(inflight, admitted.caller.uid, true);
    if (holder)
        holder->credited = false;
    if (inflight->vanished > 0)
        inflight->vanished--;
}

static void forget_user(struct jc_inflight *inflight, uint32_t uid)
{
    for (size_t i = inflight->count; i-- > 0;)
        if (inflight->jobs[i].caller.uid == uid)
            inflight->jobs[i] = inflight->jobs[--inflight->count];
}

/* More ids have vanished than other users' in-flight jobs can explain: the rest were this user's.
 */
static void credit_vanished(struct jc_inflight *inflight, uint32_t uid)
{
    size_t others = 0;
    JC_EACH (admitted, inflight->jobs, inflight->count)
        others += admitted->caller.uid != uid && !admitted->credited;
    for (; inflight->vanished > others && jc_inflight_holds(inflight, uid); inflight->vanished--)
        jc_inflight_credit(inflight, uid);
    if (inflight->vanished >= others && !jc_inflight_holds(inflight, uid)) {
        inflight->count = 0;
        inflight->vanished = 0;
    }
}

bool jc_inflight_add(struct jc_inflight *inflight, struct jc_inflight_job admitted)
{
    if (!JC_RESERVE(inflight->jobs, inflight->capacity, inflight->count + 1))
        return false;
    inflight->jobs[inflight->count++] = admitted;
    return true;
}

void jc_inflight_credit(struct jc_inflight *inflight, uint32_t uid)
{
    struct jc_inflight_job *admitted = next_to_change(inflight, uid, false);
    if (admitted)
        admitted->credited = true;
    if (!next_to_change(inflight, uid, false))
        forget_user(inflight, uid);
}

void jc_inflight_settle(struct jc_inflight *inflight, const struct jc_caller *caller)
{
    for (size_t i = inflight->count; i-- > 0;)
        if (is_over(&inflight->jobs[i], caller))
            retire(inflight, i);
    credit_vanished(inflight, caller->uid);
}

int64_t jc_inflight_unseen(const struct jc_inflight *inflight, uint32_t uid)
{
    int64_t jobs = 0;
    JC_EACH (admitted, inflight->jobs, inflight->count)
        if (admitted->caller.uid == uid && !admitted->credited)
            jobs += admitted->weight;
    return jobs;
}

bool jc_inflight_holds(const struct jc_inflight *inflight, uint32_t uid)
{
    JC_EACH (admitted, inflight->jobs, inflight->count)
        if (admitted->caller.uid == uid)
            return true;
    return false;
}

void jc_inflight_clear(struct jc_inflight *inflight)
{
    free(inflight->jobs);
    *inflight = (struct jc_inflight){0};
}
