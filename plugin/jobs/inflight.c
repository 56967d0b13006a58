/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/jobs/inflight.h"

#include <stdlib.h>

#include "lib/base/arena.h"

/* Testing whether a thread lives is a system call, so it is skipped for other users' in-flight jobs
 * that are younger than this. */
#define FRESH (50 * JC_MILLISECOND)

/* The user's in-flight job that is next to gain a credit, which is the smallest without one. If
 * `credited`, the one that is next to lose a credit, which is the largest with one. NULL if there
 * is none. */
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
        return !caller->later_part;
    if (caller->now >= admitted->expires)
        return true;
    if (admitted->caller.uid != caller->uid && caller->now - admitted->caller.now < FRESH)
        return false;
    return !jc_thread_lives(admitted->caller.thread);
}

/* Removes an in-flight job that is over. A record or a vanished id that was seen earlier may have
 * been this job's, so one credit and one vanished id are removed with it. */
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

/* If more ids have vanished than other users' in-flight jobs can explain, the rest were this
 * user's, and each is a credit. If the vanished ids then explain every job that is left, all are
 * dropped. */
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
