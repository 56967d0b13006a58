/* Submissions that the plugin has admitted and that may still be on their way into the queue.
 *
 * Slurm drops its locks between the plugin's verdict and the job's creation, and never says what
 * became of a submission. Three things show that one is over:
 *
 *   - a new record of that user appears;
 *   - a job id was used and has no record, as after --test-only;
 *   - the thread that brought it has ended, or has come back with another request.
 *
 * The first two do not say which submission it was, so each doubt is settled towards the higher
 * count. No job is marked and nothing is waited for. */
#ifndef JC_PLUGIN_LEDGER_H
#define JC_PLUGIN_LEDGER_H

#include "plugin/system.h"

/* One call of the plugin. */
struct jc_visit {
    uint32_t uid; /* the job's owner */
    pid_t thread;
    int64_t now;
    bool continues;     /* it brings a later part of the job that this thread brought last */
    bool heterogeneous; /* it brings any part of such a job, so jc_queue_next_id() is barred */
};

struct jc_ticket {
    struct jc_visit visit;
    int64_t expires;
    uint32_t weight; /* how many jobs it counts as */
    uint32_t slot;   /* the licence of the pool that it carries, or 0 */
    uint32_t job_id; /* if the submitter chose it, else 0 */
    bool credited;   /* it, or another of this user's, is known to be over */
};

/* Start with `{0}`. */
struct jc_ledger {
    struct jc_ticket *tickets;
    size_t count;
    size_t capacity;
    size_t vanished; /* ids without a record, which no ticket has answered for yet */
};

/* False if memory ran out. */
bool jc_ledger_add(struct jc_ledger *ledger, struct jc_ticket ticket);

/* A submission of this user has become a record. */
void jc_ledger_credit(struct jc_ledger *ledger, uint32_t uid);

/* Drops the tickets that are over. Every new record must have been credited first, and every id
 * without one added to `vanished`. */
void jc_ledger_settle(struct jc_ledger *ledger, const struct jc_visit *visit);

/* The most jobs of this user that may be on their way. */
int64_t jc_ledger_unseen(const struct jc_ledger *ledger, uint32_t uid);

bool jc_ledger_holds(const struct jc_ledger *ledger, uint32_t uid);

void jc_ledger_clear(struct jc_ledger *ledger);

#endif
