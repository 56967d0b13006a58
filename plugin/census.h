/* Each user's jobs, and the licence of the pool that is lent to them.
 *
 * The census is an index of job ids by user. Ids are handed out in sequence, so it catches up by
 * looking up the next few ids alone. Whenever that could miss a record it walks the whole queue
 * instead: after a start, a reconfigure or a long pause, and where the ids wrap round or come to
 * those of older jobs.
 *
 * Call under Slurm's job lock, one thread at a time. Functions that return bool give false when
 * memory runs out; the census then mends itself at the next visit. */
#ifndef JC_PLUGIN_CENSUS_H
#define JC_PLUGIN_CENSUS_H

#include "lib/judge/facts.h"
#include "plugin/ledger.h"

/* Where Slurm's sequence of job ids has got to. */
struct jc_sequence {
    uint32_t next;       /* the first id that may be a new record's; 0 if that is not known */
    uint32_t end;        /* the first id from there that is already taken, or past MaxJobId */
    uint32_t unrecorded; /* at most this many ids from `next` on are used without a record */
    bool exact;          /* none had been at the last visit */
    bool proven; /* a new record has turned up where expected; until then each visit walks */
};

/* Start with `{0}`. */
struct jc_census {
    struct jc_ledger ledger;

    struct jc_member *members; /* sorted by uid */
    size_t member_count;
    size_t member_capacity;
    size_t entry_count;

    uint32_t *borrowers; /* the uid that holds each slot; slot 0 is not used */
    size_t slot_count;
    size_t slot_capacity;

    bool built;
    int64_t epoch;
    int64_t visited_at;
    size_t length; /* of the queue, at that visit */
    int64_t stamp; /* likewise */
    struct jc_sequence sequence;
    uint32_t next_serial; /* the serial number of the next record to be indexed */
};

struct jc_count {
    int64_t active; /* in the queue */
    int64_t unseen; /* at most this many more are on their way */
    bool exact;     /* else `active` may include jobs that have just ended */
};

/* The jobs that a request would take the place of. Start with `{0}`, for none. */
struct jc_replaced {
    uint32_t id;          /* the one being updated */
    uint32_t cron_before; /* those from a crontab, with a serial number below this */
};

/* Brings the census up to date. Every visit begins with this. */
bool jc_census_catch_up(struct jc_census *census, const struct jc_visit *visit);

/* Counts the visitor's jobs. Unless `exact` is asked for, a user with very many has only some of
 * them looked at again, so that the cost does not grow with their number. */
bool jc_census_count(struct jc_census *census, const struct jc_visit *visit, bool exact,
                     struct jc_count *count);

/* How many of the user's active jobs come from a crontab and have a serial number below
 * `before`. */
int64_t jc_census_cron_jobs(const struct jc_census *census, uint32_t uid, uint32_t before);

/* Where the user's active jobs are, one group a record. Call after an exact count. */
const struct jc_job_group *jc_census_groups(struct jc_arena *arena, const struct jc_census *census,
                                            uint32_t uid, struct jc_replaced replaced,
                                            size_t *count);

/* The slot that the user holds, else the lowest free one up to `size`, else 0. One above `size`
 * is held only while the user has a record. */
uint32_t jc_census_slot(struct jc_census *census, uint32_t uid, uint32_t size);

/* Takes back the slots of users who have no record left and nothing on its way. */
void jc_census_reclaim(struct jc_census *census);

/* Records an admission, and lends the ticket's slot to its user. */
bool jc_census_admit(struct jc_census *census, struct jc_ticket ticket);

void jc_census_clear(struct jc_census *census);

#endif
