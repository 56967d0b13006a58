/* Judges a job. Pure: no I/O, clock, environment or global state, so threads may judge at once,
 * each in its own arena. Call inside jc_try(); the only failure is running out of memory. */
#ifndef JC_JUDGE_EVALUATE_H
#define JC_JUDGE_EVALUATE_H

#include "lib/judge/facts.h"
#include "lib/judge/policy.h"
#include "lib/judge/verdict.h"

/* A new job, or one part of a heterogeneous job: the rewrites in order, then every check. */
const struct jc_verdict *jc_evaluate(struct jc_arena *arena, const struct jc_policy *policy,
                                     const struct jc_facts *facts,
                                     const struct jc_request *request);

/* The same verdict, sooner, for a caller that reads no message or hint. */
const struct jc_verdict *jc_evaluate_wordless(struct jc_arena *arena,
                                              const struct jc_policy *policy,
                                              const struct jc_facts *facts,
                                              const struct jc_request *request);

/* An owner's change to a queued job: `updated` is `stored` with the change merged in. Only rules
 * that read a changed field can refuse it, and nothing is rewritten. With a NULL `stored` this is
 * jc_evaluate(). */
const struct jc_verdict *jc_evaluate_update(struct jc_arena *arena, const struct jc_policy *policy,
                                            const struct jc_facts *facts,
                                            const struct jc_request *stored,
                                            const struct jc_request *updated);

#endif
