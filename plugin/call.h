/* One call of the plugin, and the steps that a submission and an update share. */
#ifndef JC_PLUGIN_CALL_H
#define JC_PLUGIN_CALL_H

#include "lib/judge/evaluate.h"
#include "lib/sbatch/dialect.h"
#include "plugin/census.h"
#include "plugin/compat.h"
#include "plugin/machine.h"
#include "plugin/reply.h"

enum {
    JC_LICENSE_SIZES = 1024
};

/* What lasts from one call to the next. */
struct jc_state {
    struct jc_census census;
    struct jc_machine machine;
    int64_t pool_reported_at;
    /* The sizes of the pool's licences, by slot, because Slurm searches a list for each. */
    struct jc_license_size {
        int64_t epoch;
        uint32_t slot;
        uint32_t units;
    } license_sizes[JC_LICENSE_SIZES];
    /* The crontab whose line the last submission was, if it was one and was accepted. */
    struct jc_crontab {
        pid_t thread;
        uint32_t first_id;
        uint32_t line;
    } crontab;
};

struct jc_call {
    struct jc_state *state;
    const struct jc_policy *policy;   /* NULL if no rules have loaded */
    const char *failure;              /* why not */
    const struct jc_dialect *dialect; /* for reading scripts; NULL if no advice is wanted */
    job_desc_msg_t *desc;
    bool by_administrator;
    job_record_t *job; /* the one being updated; NULL for a submission */
    char **reply;      /* Slurm's err_msg; NULL where it has none */
    int code;          /* for Slurm */

    struct jc_arena *arena;
    struct jc_visit visit;
    struct jc_facts facts;
    struct jc_count count;
    struct jc_replaced replaced;
    int64_t not_counted;   /* how many active jobs that makes */
    bool identity_pending; /* the name service has yet to answer */
};

/* These two run inside jc_try(), with a struct jc_call, and set its `code`. */
void jc_submit(struct jc_arena *arena, void *context);
void jc_update(struct jc_arena *arena, void *context);

/* Brings the census up to date, if the policy has a use for it. Returns whether it has. */
bool jc_call_take_census(struct jc_call *call);

/* Gathers the facts that the policy needs. The census must have been taken. */
void jc_call_gather(struct jc_call *call);

/* Judges a new job, or an update if there is a `stored` one. No job is refused on a count or a
 * cluster that may be out of date. */
const struct jc_verdict *jc_call_judge(struct jc_call *call, const struct jc_request *stored,
                                       const struct jc_request *request);

/* Holds the user's place in the census until Slurm has made, or dropped, the job. */
void jc_call_admit(struct jc_call *call, int64_t weight, uint32_t slot);

/* Answers Slurm, the user and the log. Changes nothing if it fails. */
void jc_call_answer(struct jc_call *call, const struct jc_verdict *verdict);
/* The same for a refusal of the plugin's own. */
void jc_call_refuse(struct jc_call *call, struct jc_finding finding);
/* If the verdict hangs on something that will be known in a moment, asks the client to try again,
 * as sbatch, salloc and srun do by themselves. Returns whether it has. */
bool jc_call_defer_if_early(struct jc_call *call, const struct jc_request *stored,
                            const struct jc_request *request, const struct jc_verdict *verdict);

/* Adds lines to what the user will see. */
void jc_call_tell(struct jc_call *call, const char *text);

#endif
