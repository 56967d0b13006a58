/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One job on its way through the rules: what a rule may look at, and how it answers. */
#ifndef JC_JUDGE_EVAL_CTX_H
#define JC_JUDGE_EVAL_CTX_H

#include "lib/judge/evaluate.h"
#include "lib/judge/limits.h"
#include "lib/place/place.h"
#include "lib/syntax/array.h"

/* A partition that the job could land in. */
struct jc_destination {
    const char *name;                     /* NULL for a default partition that is not known */
    const struct jc_partition *partition; /* NULL if the cluster is not known or lacks it */
    const struct jc_limits *limits;
    int64_t time; /* the limit that will apply there, or JC_UNSET if that is not known */
    const struct jc_placement *placement; /* see jc_eval_placement() */
    const struct jc_value **named;        /* the values of `let` that have been read here */
};

struct jc_eval_ctx {
    struct jc_arena *arena;
    const struct jc_policy *policy;
    const struct jc_facts *facts;
    const struct jc_request *asked;  /* as the user sent it */
    const struct jc_request *job;    /* after the rewrites so far */
    const struct jc_request *stored; /* on an update, the job before it; otherwise NULL */
    jc_fields given;                 /* what the user gave; on an update, what it changes */

    struct jc_destination *destinations; /* at least one */
    size_t destination_count;
    struct jc_destination *here; /* the one being judged; the first for a whole-job rule */

    const struct jc_rule *rule;
    struct jc_verdict *verdict;
    /* Set when nobody will read the messages, as for a job that is only a candidate for a hint.
     * A rule should then spend no time on them. */
    bool dry_run;
    bool for_hint; /* a dry run that tests a hint, and is abandoned when the budget is spent */
    struct jc_eval_state *state;
    struct jc_eval_memo *memo;
};

/* jc_limits_resolve() for any request. */
const struct jc_limits *jc_eval_limits(const struct jc_eval_ctx *eval,
                                       const struct jc_partition *partition,
                                       const struct jc_request *request);

/* jc_place() for any request, on this evaluation's cluster. Recent answers are cached. */
struct jc_placement jc_eval_place(const struct jc_eval_ctx *eval,
                                  const struct jc_partition *partition,
                                  const struct jc_request *request);

/* Where the job would go in one of its destinations. Worked out once. */
const struct jc_placement *jc_eval_placement(struct jc_eval_ctx *eval,
                                             struct jc_destination *destination);

/* The size that rules see in the partition being judged, and the fields that it depends on. */
struct jc_shape jc_eval_shape(struct jc_eval_ctx *eval);
#define JC_SHAPE_FIELDS (JC_SIZE_FIELDS | JC_BIT(QOS))

/* An evaluation in which no rule runs, to ask about `job`. Each destination has its placement. */
struct jc_eval_ctx *jc_eval_without_rules(struct jc_arena *arena, const struct jc_facts *facts,
                                          const struct jc_request *job);

/* Whether any of `fields` is in question: on an update, only those that it changes are. */
static inline bool jc_eval_concerns(const struct jc_eval_ctx *eval, jc_fields fields)
{
    return !eval->stored || (eval->given & fields);
}

/* How many jobs this is: the tasks of an array, else 1. */
int64_t jc_eval_array_size(struct jc_eval_ctx *eval);

/* Fails the rule if the job names several QOS, as it may from Slurm 24.11: the scheduler's choice
 * among them is not known, and a list must not slip past a rule about one of its members. */
void jc_eval_expect_one_qos(const struct jc_eval_ctx *eval);

/* jc_expr_evaluate() and jc_template_render() for the job here. */
struct jc_value jc_eval_expr(struct jc_eval_ctx *eval, const struct jc_expr *expr);
struct jc_value jc_eval_render(struct jc_eval_ctx *eval, const struct jc_template *template,
                               enum jc_style style);

/* Whether `condition` is known to be `expected` here. If it is unknown, so is the current rule. */
bool jc_eval_holds(struct jc_eval_ctx *eval, const struct jc_expr *condition, bool expected);

/* The current rule's limit here: `constant`, unless its `limit` is an expression. JC_UNSET, with
 * the rule unknown, if a fact is lacking. */
int64_t jc_eval_limit(struct jc_eval_ctx *eval, int64_t constant);

/* The job breaks the current rule. Give `cause`, `field`, `message` and `hint`; the rule's mode
 * sets the level, and a site's own wording wins. Only a rule's first report counts. */
void jc_eval_report(struct jc_eval_ctx *eval, struct jc_finding finding);
/* The same, but never more than a warning. */
void jc_eval_warn(struct jc_eval_ctx *eval, struct jc_finding finding);

/* Refuses an update that would undo the current rewrite. The site's wording is not used, because it
 * was written to announce the rewrite. */
void jc_eval_refuse_update(struct jc_eval_ctx *eval, struct jc_finding finding);

/* Records that the current rule lacks a fact, such as "the cluster's nodes". `fact` is NULL for
 * something that no caller could supply. */
void jc_eval_unknown(struct jc_eval_ctx *eval, const char *fact);

/* The current rule, a rewrite, makes the job `edited`, and says so in `note`'s message and hint. */
void jc_eval_rewrite(struct jc_eval_ctx *eval, const struct jc_request *edited,
                     struct jc_finding note);

/* Whether `candidate`, typed in place of eval->asked, would satisfy the current rule and
 * break no rule that the job does not break already. Always false in a dry run. */
bool jc_eval_would_pass(struct jc_eval_ctx *eval, const struct jc_request *candidate);
/* How many other rules such a candidate still breaks. JC_UNLIMITED if it would not pass. */
int64_t jc_eval_errors_left(struct jc_eval_ctx *eval, const struct jc_request *candidate);

#endif
