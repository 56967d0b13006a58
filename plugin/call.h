/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One call of the plugin. It goes in three steps:
 *
 *   decide   reads the job and the controller, and fills in a struct jc_decision. It may fail.
 *   commit   edits the job, answers the user and writes the log. It cannot fail.
 *   advise   adds advice on an accepted job. If it fails, the advice is all that is lost. */
#ifndef JC_PLUGIN_CALL_H
#define JC_PLUGIN_CALL_H

#include "lib/judge/submission.h"
#include "lib/sbatch/dialect.h"
#include "plugin/jobs/job_index.h"
#include "plugin/journal/journal.h"
#include "plugin/records/cluster_cache.h"
#include "plugin/records/source.h"
#include "plugin/reply.h"
#include "plugin/request/client.h"

enum {
    JC_LICENSE_SIZES = 1024
};

/* What lasts from one call to the next. */
struct jc_state {
    struct jc_job_index job_index;
    struct jc_cluster_cache cluster_cache;
    struct jc_default_accounts default_accounts;
    int64_t pool_reported_at;
    /* A cache of how many units each licence of the pool has, by slot. Asking Slurm means a search
     * of its list of licences. */
    struct jc_license_size {
        int64_t epoch;
        uint32_t slot;
        uint32_t units;
    } license_sizes[JC_LICENSE_SIZES];
    /* If the last submission was an accepted line of a crontab, this describes that crontab.
     * Otherwise it is zero. */
    struct jc_crontab {
        pid_t thread;
        uint32_t first_serial;
        uint32_t line;
    } crontab;
};

/* All that a call will do. Its texts are in the call's arena, or in the job as it came. */
struct jc_decision {
    int code;              /* for Slurm */
    const char *reply;     /* for the user, or NULL */
    struct jc_strings log; /* lines for the controller's log */
    struct jc_journal_line journal;

    /* The rest is only for a job or an update that is accepted. */
    struct jc_request asked;
    const struct jc_request *edited; /* NULL if no rule has rewritten `asked` */
    bool keeps_licenses;             /* clear the update's JC_LICENSE_RESET_FLAGS */
    bool keeps_time;                 /* name the job's time limit, so that Slurm leaves it alone */
    bool sets_licenses;
    const char *licenses;
    /* If its `expires` is set, this is added to the job index as a job in flight. */
    struct jc_inflight_job admitted;
    struct jc_crontab crontab;
};

struct jc_call {
    struct jc_state *state;
    const struct jc_policy *policy;   /* NULL if no rules have loaded */
    const char *failure;              /* why they have not */
    const struct jc_dialect *dialect; /* for reading scripts; NULL if no advice is wanted */
    job_desc_msg_t *desc;
    job_record_t *job; /* the one being updated; NULL for a submission */
    char **reply;      /* Slurm's err_msg; NULL where it has none */
    struct jc_arena *arena;
    struct jc_caller caller;
    struct jc_client_info client;

    struct jc_judge judge;
    /* What was judged: the job, and any change to it. NULL until then. */
    const struct jc_request *request;
    const struct jc_update *update;
    struct jc_count count;
    struct jc_replaced replaced;
    int64_t not_counted;   /* how many of the user's active jobs are in `replaced` */
    bool identity_pending; /* the name service has yet to answer */

    struct jc_decision decision;
};

/* The first step, for a submission and for an update. Run inside jc_try() with a struct jc_call. */
void jc_decide_submission(struct jc_arena *arena, void *context);
void jc_decide_update(struct jc_arena *arena, void *context);

/* The second step. */
void jc_commit(struct jc_call *call);

/* The third step. Run inside jc_try() with a struct jc_call. */
void jc_advise_user(struct jc_arena *arena, void *context);

/* The part of jc_commit() that answers the user and writes the log. */
void jc_send_answer(struct jc_call *call);

/* The rest is shared by jc_decide_submission() and jc_decide_update(). */

/* Brings the job index up to date and returns true, or returns false if the policy has no use for
 * the index. */
bool jc_call_index_jobs(struct jc_call *call);

/* Gathers the facts, and judges the job `request`, or `update` of it if that is not NULL. Call
 * jc_call_index_jobs() first. Returns the verdict if it accepts. Otherwise it returns NULL, and the
 * decision is either to refuse or to have the client try again because a fact will be known in a
 * moment. */
const struct jc_verdict *jc_call_judge(struct jc_call *call, const struct jc_request *request,
                                       const struct jc_update *update);

/* Decides to answer Slurm, the user, the log and the journal with this verdict. */
void jc_call_answer(struct jc_call *call, const struct jc_verdict *verdict);
/* The same for advice, which the journal leaves out. */
void jc_call_add_advice(struct jc_call *call, const struct jc_verdict *verdict);
/* The same for a refusal of the plugin's own. */
void jc_call_refuse(struct jc_call *call, struct jc_finding finding);

/* Decides to count this job as in flight until Slurm has created or dropped it. It counts as
 * `weight` jobs, and `slot` is its licence from the pool, or 0. */
void jc_call_admit(struct jc_call *call, int64_t weight, uint32_t slot);

#endif
