/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the files of lib/why share. */
#ifndef JC_WHY_STATE_H
#define JC_WHY_STATE_H
#include "lib/judge/eval_ctx.h"
#include "lib/place/explain.h"
#include "lib/why/why.h"

/* squeue does not show all of a request, so several may lie behind what it shows. */
struct jc_readings {
    struct jc_request *items; /* the one that asks for least comes first */
    size_t count;
};

/* What is known of one of the queue's distinct requests. */
struct jc_case_of_request {
    const struct jc_shown_request *shown;
    const struct jc_facts *facts;
    bool never_starts;
    bool has_words;
    const char *message;
    const char *cause;
    bool has_remedy;
    const char *hint;           /* how to submit it again */
    struct jc_strings settings; /* for scontrol update */
};

struct jc_why {
    struct jc_arena *arena;
    const struct jc_live *live;
    const struct jc_policy *fit_rules;
    const struct jc_policy *site_rules;
    int64_t now;
    bool is_busy; /* some job holds nodes */
    struct jc_map facts_by_user;
    struct jc_map running_users;            /* each with the one of their jobs that ends first */
    struct jc_map active_jobs;              /* how many each user has */
    struct jc_case_of_request **cases;      /* by a request's index; NULL until it is asked for */
    struct jc_queued_job const **by_family; /* the queue, in order of `family` */
    signed char *is_doomed;   /* by a job's place in the queue: 1, -1, or 0 until it is asked for */
    int64_t *jobs_ahead;      /* likewise; NULL until it is asked for */
    const char *absent_nodes; /* as a node list; NULL until it is asked for */
};

static inline const char *jc_reason_of(const struct jc_queued_job *job)
{
    return job->request->columns[JC_SHOWN_REASON];
}

/* readings.c. Without the licence of max-running. */
struct jc_readings jc_readings_of(struct jc_arena *arena, const struct jc_cluster *cluster,
                                  const struct jc_shown_request *shown);

/* never.c: the verdict of the model, its words, and its remedy. */
struct jc_case_of_request *jc_case_of(struct jc_why *why, const struct jc_queued_job *job);
void jc_case_add_words(struct jc_why *why, struct jc_case_of_request *known);
void jc_case_add_remedy(struct jc_why *why, struct jc_case_of_request *known);
/* Whether a reading starts on an idle cluster, in some partition. `nearest` is the obstacle if not.
 */
bool jc_reading_starts(const struct jc_eval_ctx *eval, const char *reason,
                       struct jc_misfit *nearest);

/* update.c: the settings of `scontrol update` that make `from` into `to`. Empty if its owner
 * cannot. */
struct jc_strings jc_update_settings(struct jc_arena *arena, const struct jc_cluster *cluster,
                                     const struct jc_request *from, const struct jc_request *to);
/* Whether there are settings, and scontrol takes them for this job. */
bool jc_update_suits(struct jc_strings settings, const struct jc_queued_job *job);
/* "scontrol update JobId=ID", and `settings`. */
struct jc_strings jc_update_command(struct jc_arena *arena, const char *id,
                                    struct jc_strings settings);

/* dependency.c: fills in `explanation` and returns true if the job waits for others. */
bool jc_explain_dependency(struct jc_why *why, const struct jc_queued_job *job,
                           struct jc_explanation *explanation);
bool jc_dependency_is_dead(struct jc_why *why, const struct jc_queued_job *job);

/* why.c: the records of one array or heterogeneous job, or the one record of any other. */
struct jc_family {
    const struct jc_queued_job *const *members;
    size_t count;
};

struct jc_family jc_family_of(const struct jc_why *why, int64_t family);

/* nodes.c: likewise, if it waits for nodes that are reserved or down. */
bool jc_explain_nodes(struct jc_why *why, const struct jc_queued_job *job,
                      struct jc_explanation *explanation);

/* turn.c: for a job that nothing else holds back. */
struct jc_explanation jc_explain_turn(struct jc_why *why, const struct jc_queued_job *queued);

/* why.c: "14:20", with the date unless it is today. */
const char *jc_describe_moment(const struct jc_why *why, int64_t time);

#endif
