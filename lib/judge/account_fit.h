/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a job's account and QOS let it start. Each test that returns false fills `obstacle`. */
#ifndef JC_JUDGE_ACCOUNT_FIT_H
#define JC_JUDGE_ACCOUNT_FIT_H

#include "lib/judge/eval_ctx.h"

/* False only if the account or the QOS is surely not one that the user can have there. */
bool jc_may_charge(const struct jc_facts *facts, const struct jc_limits *limits,
                   const struct jc_request *request, struct jc_obstacle *obstacle);

/* The scheduler has some choice of nodes, so a job may keep a limit at one time and not at another.
 */
enum jc_occasion {
    JC_AT_SUBMISSION, /* false only if Slurm surely refuses the job, which it does under DenyOnLimit
                       */
    JC_AT_ANY_TIME,   /* false only if the job can never start */
    JC_WHILE_QUEUED,  /* the same, for a job that Slurm has taken */
    JC_WHEN_IDLE,     /* true only if the job surely starts on an idle cluster */
};

/* Holds the job to the bounds in `limits`. On an update, only to those that the change bears on. */
bool jc_keeps_bounds(const struct jc_eval_ctx *eval, const struct jc_limits *limits,
                     const struct jc_request *request, enum jc_occasion occasion,
                     struct jc_obstacle *obstacle);

/* False if a budget has less left than the job may use. The obstacle's `most` is what is left. */
bool jc_has_budget_left(const struct jc_eval_ctx *eval, const struct jc_limits *limits,
                        const struct jc_request *request, struct jc_obstacle *obstacle);

/* Tests all the partitions of the evaluation's job together, as Slurm does when it is submitted. */
bool jc_may_submit(const struct jc_eval_ctx *eval, struct jc_obstacle *obstacle);

#endif
