#include "plugin/advise.h"

#include "lib/advice/advice.h"

/* Scanning happens under the controller's locks, so a long script gets advice on its options only.
 */
enum {
    LONGEST_SCRIPT = 65536
};

/* The script is read again for its lines. The request is the controller's, which also holds what
 * was on the command line. */
static struct jc_advice_list advise(struct jc_call *call, const struct jc_request *request)
{
    const struct jc_policy *policy = call->policy;
    const char *text = call->desc->script;
    struct jc_file script = {"-", text, text ? strnlen(text, LONGEST_SCRIPT + 1) : 0};
    bool readable = text && script.length <= LONGEST_SCRIPT &&
                    !jc_starts_with(text, "#!/bin/sh\n# This script was created by sbatch --wrap.");
    struct jc_invocation invocation = {.dialect = call->dialect,
                                       .script = readable ? &script : NULL};
    struct jc_submission submission = *jc_sbatch_read(call->arena, &invocation);
    submission.part_count = 1;
    return jc_advise(call->arena,
                     &(struct jc_advice_case){&invocation, &submission, request, policy,
                                              call->facts.cluster, .facts = &call->facts,
                                              .in_plugin = true});
}

const struct jc_verdict *jc_add_advice(struct jc_call *call, const struct jc_verdict *verdict)
{
    if (!call->dialect || call->visit.continues)
        return verdict;
    struct jc_advice_list given = advise(call, &verdict->request);
    struct jc_verdict *advised = JC_NEW(call->arena, struct jc_verdict);
    *advised = *verdict;
    JC_EACH (advice, given.items, given.count) {
        const struct jc_problem *problem = &advice->problem;
        const char *message = problem->message;
        if (problem->span.line)
            message = jc_format(call->arena, "Line %d: %s", problem->span.line, message);
        *JC_APPEND(call->arena, advised->findings, advised->finding_count) = (struct jc_finding){
            problem->id, JC_WARNING, JC_CAUSE_POLICY, JC_NO_FIELD, message, problem->hint};
    }
    return advised;
}
