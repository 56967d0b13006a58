/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Why a job waits, and whether it will ever start. Pure: the caller gathers the facts and the time.
 */
#ifndef JC_WHY_WHY_H
#define JC_WHY_WHY_H
#include "lib/judge/policy.h"
#include "lib/live/live.h"

/* From the most to the least serious. */
enum jc_outlook {
    JC_NEVER,
    JC_HELD,
    JC_LATER,
    JC_WAITING,
    JC_STARTED
};

struct jc_explanation {
    enum jc_outlook outlook;
    const char *summary; /* "will never start" */
    const char *message;
    const char *hint;          /* or NULL */
    struct jc_strings command; /* empty, or one with which the owner makes the job able to start */
    int64_t not_before;        /* seconds since 1970, or 0 */
    const char *cause;         /* for JC_NEVER: the same for jobs that the same thing stops */
};

struct jc_why;

/* `user` is the one who asks. `fit_rules` holds only fits-cluster and fits-account. No command that
 * `site_rules`, which may be NULL, would refuse is given. */
struct jc_why *jc_why_start(struct jc_arena *arena, const struct jc_live *live,
                            const struct jc_user *user, const struct jc_policy *fit_rules,
                            const struct jc_policy *site_rules, int64_t now);

/* Quick, as it works out no words. `job` is one of the live queue's. */
bool jc_never_starts(struct jc_why *why, const struct jc_queued_job *job);

/* Any part of a heterogeneous job stands for all of it. Without `with_remedy`, a job that never
 * starts gets no hint or command, which is quicker. */
struct jc_explanation jc_explain_job(struct jc_why *why, const struct jc_queued_job *job,
                                     bool with_remedy);

#endif
