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
#include "plugin/records/accounts.h"
#include "plugin/records/cluster_cache.h"
#include "plugin/reply.h"
#include "plugin/request/client.h"

enum {
    JC_LICENSE_SIZES = 1024
};

/* What lasts from one call to the next. */
struct jc_state {
    struct jc_job_index job_index;
    struct jc_cluster_cache cluster_cache;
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
        uint32_t first_serial;
        uint32_t line;
    } crontab;
};

/* All that a call will do. Its texts are in the call's arena, or in the job as it came. */
struct jc_decision {
    int code;              /* for Slurm */
    const char *reply;     /* for the user, or NULL */
    struct jc_strings log; /* lines for the controller's log */

    /* The rest is only for a job or an update that is accepted. */
    struct jc_request asked;
    const struct jc_request *edited; /* NULL if no rule has rewritten `asked` */
    bool keeps_licenses;             /* against an update with one of JC_LICENSE_RESET_FLAGS */
    bool sets_licenses;
    const char *licenses;
    struct jc_inflight_job
        admitted; /* holds the user's place in the job index, if its `expires` is set */
    struct jc_crontab crontab;
};

struct jc_call {
    struct jc_state *state;
    const struct jc_policy *policy;   /* NULL if no rules have loaded */
    const char *failure;              /* why not */
    const struct jc_dialect *dialect; /* for reading scripts; NULL if no advice is wanted */
    job_desc_msg_t *desc;
    job_record_t *job; /* the one being updated; NULL for a submission */
    char **reply;      /* Slurm's err_msg; NULL where it has none */
    struct jc_arena *arena;
    struct jc_caller caller;
    struct jc_sender sender;

    struct jc_judge judge;
    struct jc_defaults defaults; /* holds the texts of judge.facts.user's */
    struct jc_count count;
    struct jc_replaced replaced;
    int64_t not_counted;   /* how many active jobs that makes */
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

/* What the two ways to decide share. */

/* Brings the job index up to date, if the policy has a use for it. Returns whether it has. */
bool jc_call_index_jobs(struct jc_call *call);

/* Gathers the facts, and judges the job `request`, or `update` of it if that is not NULL. The
 * job index must have been taken. Returns the verdict if it accepts. Otherwise it returns NULL,
 * having decided to refuse, or to have the client try again because something will be known in a
 * moment.
 */
const struct jc_verdict *jc_call_judge(struct jc_call *call, const struct jc_request *request,
                                       const struct jc_update *update);

/* Decides to answer Slurm, the user and the log with this verdict. */
void jc_call_answer(struct jc_call *call, const struct jc_verdict *verdict);
/* The same for a refusal of the plugin's own. */
void jc_call_refuse(struct jc_call *call, struct jc_finding finding);

/* Decides to hold the user's place in the job index until Slurm has made, or dropped, the job. */
void jc_call_admit(struct jc_call *call, int64_t weight, uint32_t slot);

#endif
