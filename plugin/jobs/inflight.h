/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Submissions that the plugin has admitted and that may still be on their way into the queue.
 *
 * Slurm drops its locks between the plugin's verdict and the job's creation, and never says what
 * became of a submission. Three things show that one is over:
 *
 *   - a new record of that user appears;
 *   - a job id was used and has no record, as after --test-only;
 *   - the thread that brought it has ended, or has come back with another request.
 *
 * The first two do not say which submission it was. Each gives the user a credit, which goes to
 * their smallest in-flight job, so the count is never too low. The plugin puts no mark on a job to
 * recognise it by, and never waits. */
#ifndef JC_PLUGIN_JOBS_INFLIGHT_H
#define JC_PLUGIN_JOBS_INFLIGHT_H

#include "plugin/system.h"

/* One call of the plugin. */
struct jc_caller {
    uint32_t uid; /* the job's owner */
    pid_t thread;
    int64_t now;
    bool later_part;    /* this is a later part of the job that this thread brought last */
    bool heterogeneous; /* this is part of a heterogeneous job: do not call jc_queue_next_id() */
};

struct jc_inflight_job {
    struct jc_caller caller;
    int64_t expires;
    uint32_t weight; /* how many jobs it counts as */
    uint32_t slot;   /* the licence of the pool that it carries, or 0 */
    uint32_t job_id; /* if the submitter chose it, else 0 */
    bool credited;   /* it, or another of this user's, is known to be over */
};

/* Start with `{0}`. */
struct jc_inflight {
    struct jc_inflight_job *jobs;
    size_t count;
    size_t capacity;
    size_t vanished; /* used ids with no record, not yet matched to an in-flight job */
};

/* False if memory ran out. */
bool jc_inflight_add(struct jc_inflight *inflight, struct jc_inflight_job admitted);

/* A submission of this user has become a record. */
void jc_inflight_credit(struct jc_inflight *inflight, uint32_t uid);

/* Drops the in-flight jobs that are over. First call jc_inflight_credit() for every new record, and
 * add every used id that has no record to `vanished`. */
void jc_inflight_settle(struct jc_inflight *inflight, const struct jc_caller *caller);

/* The most jobs of this user that may be on their way. */
int64_t jc_inflight_unseen(const struct jc_inflight *inflight, uint32_t uid);

bool jc_inflight_holds(const struct jc_inflight *inflight, uint32_t uid);

void jc_inflight_clear(struct jc_inflight *inflight);

#endif
