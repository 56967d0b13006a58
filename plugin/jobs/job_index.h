/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each user's jobs, and the licence of the pool that is lent to them.
 *
 * This is an index of job ids by user. Slurm's get_next_job_id() hands out ids in sequence, so the
 * index catches up by looking up only the next few. Whenever that could miss a record it walks the
 * whole queue instead: after a start, a reconfigure or a long pause, and where the ids wrap round
 * or reach those of older jobs.
 *
 * Call under Slurm's job lock, one thread at a time. Functions that return bool give false when
 * memory runs out, and the index is then rebuilt at the next call. */
#ifndef JC_PLUGIN_JOBS_JOB_INDEX_H
#define JC_PLUGIN_JOBS_JOB_INDEX_H

#include "lib/judge/facts.h"
#include "plugin/jobs/inflight.h"

/* Where Slurm's sequence of job ids has got to. */
struct jc_sequence {
    uint32_t next;       /* the first id that may be a new record's; 0 if that is not known */
    uint32_t end;        /* the first id from there that is already taken, or past MaxJobId */
    uint32_t unrecorded; /* at most this many ids from `next` on are used without a record */
    bool exact;          /* at the last call, no id from `next` on had been used */
    bool proven;         /* a new record has turned up where expected; until then each call walks */
};

/* Start with `{0}`. */
struct jc_job_index {
    struct jc_inflight inflight;

    struct jc_indexed_user *users; /* sorted by uid */
    size_t user_count;
    size_t user_capacity;
    size_t entry_count;

    uint32_t *borrowers; /* the uid that holds each slot; slot 0 is not used */
    size_t slot_count;
    size_t slot_capacity;

    bool built;
    int64_t epoch;
    int64_t updated_at;
    size_t length; /* of the queue, at `updated_at` */
    int64_t stamp; /* jc_queue_stamp(), at `updated_at` */
    struct jc_sequence sequence;
    uint32_t next_serial; /* the serial number of the next record to be indexed */
};

struct jc_count {
    int64_t active; /* in the queue */
    int64_t unseen; /* at most this many more are in flight */
    bool exact;     /* else `active` may include jobs that have just ended */
};

/* The jobs that a request would take the place of. Start with `{0}`, for none. */
struct jc_replaced {
    uint32_t id;          /* the one being updated */
    uint32_t cron_before; /* those from a crontab, with a serial number below this */
};

/* Brings the job index up to date. Each call of the plugin does this before it uses the index. */
bool jc_job_index_catch_up(struct jc_job_index *job_index, const struct jc_caller *caller);

/* Counts the caller's jobs. Unless `exact` is asked for, a user with very many has only some of
 * them looked at again, so that the cost does not grow with their number. */
bool jc_job_index_count(struct jc_job_index *job_index, const struct jc_caller *caller, bool exact,
                        struct jc_count *count);

/* How many of the user's active jobs come from a crontab and have a serial number below
 * `before`. */
int64_t jc_job_index_cron_jobs(const struct jc_job_index *job_index, uint32_t uid, uint32_t before);

/* The partition, account and QOS of the user's active jobs, with one group for each record that is
 * not in `replaced`. Call after an exact count. */
const struct jc_job_group *jc_job_index_groups(struct jc_arena *arena,
                                               const struct jc_job_index *job_index, uint32_t uid,
                                               struct jc_replaced replaced, size_t *count);

/* The slot that the user holds, else the lowest free one up to `size`, else 0. If the pool has
 * shrunk, a user keeps a slot above `size` only while they have a record or a job in flight. */
uint32_t jc_job_index_slot(struct jc_job_index *job_index, uint32_t uid, uint32_t size);

/* Takes back the slots of users who have no record left and nothing on its way. */
void jc_job_index_reclaim(struct jc_job_index *job_index);

/* Adds an accepted job to those in flight, and lends its slot to its user. */
bool jc_job_index_admit(struct jc_job_index *job_index, struct jc_inflight_job admitted);

void jc_job_index_clear(struct jc_job_index *job_index);

#endif
