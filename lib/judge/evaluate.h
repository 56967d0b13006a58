/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs a policy's rules over one request. Programs call submission.h, which builds on this.
 *
 * Pure: no I/O, clock, environment or global state, so threads may judge at once, each in its own
 * arena. Call inside jc_try(); the only failure is running out of memory. */
#ifndef JC_JUDGE_EVALUATE_H
#define JC_JUDGE_EVALUATE_H

#include "lib/judge/facts.h"
#include "lib/judge/policy.h"
#include "lib/judge/verdict.h"

enum {
    JC_WORDLESS = 1U << 0U,       /* the same verdict, sooner, with no messages or hints */
    JC_PARTIAL_UPDATE = 1U << 1U, /* `request` is what Slurm may leave of an update that fails */
};

/* For a new job `stored` is NULL: the rewrites run in order, and then every check. For an update,
 * `request` is `stored` with the change merged in: only rules that depend on a changed field run,
 * and nothing is rewritten. `how` is a set of the flags above. */
const struct jc_verdict *jc_evaluate_as(struct jc_arena *arena, const struct jc_policy *policy,
                                        const struct jc_facts *facts,
                                        const struct jc_request *stored,
                                        const struct jc_request *request, unsigned how);

static inline const struct jc_verdict *jc_evaluate(struct jc_arena *arena,
                                                   const struct jc_policy *policy,
                                                   const struct jc_facts *facts,
                                                   const struct jc_request *request)
{
    return jc_evaluate_as(arena, policy, facts, NULL, request, 0);
}

static inline const struct jc_verdict *jc_evaluate_wordless(struct jc_arena *arena,
                                                            const struct jc_policy *policy,
                                                            const struct jc_facts *facts,
                                                            const struct jc_request *request)
{
    return jc_evaluate_as(arena, policy, facts, NULL, request, JC_WORDLESS);
}

static inline const struct jc_verdict *jc_evaluate_update(struct jc_arena *arena,
                                                          const struct jc_policy *policy,
                                                          const struct jc_facts *facts,
                                                          const struct jc_request *stored,
                                                          const struct jc_request *updated)
{
    return jc_evaluate_as(arena, policy, facts, stored, updated, 0);
}

#endif
