/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The third step of a call: gives the user the advice that the rule file enables in the plugin. */
#include "plugin/call.h"

#include "lib/advice/advice.h"
#include "lib/judge/records.h"
#include "plugin/request/desc.h"

/* A script is read under the controller's locks, so one that is longer than this is skipped. Its
 * job gets only the advice that needs no script. */
enum {
    LONGEST_SCRIPT = 65536
};

/* The script is parsed so that advice can point at its lines. `request` comes from the job
 * description, so it includes the command line's options. A script that sbatch's _script_wrap()
 * made for --wrap is skipped. */
static struct jc_findings advise(struct jc_call *call, const struct jc_request *request)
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
    struct jc_facts facts = call->judge.facts;
    facts.cluster = call->state->cluster_cache.cluster;
    jc_settle_default_qos(call->arena, &facts, request);
    return jc_advise(call->arena,
                     &(struct jc_advice_case){&invocation, &submission, request, policy,
                                              facts.cluster, .facts = &facts, .in_plugin = true});
}

/* The job is read again, because it has been edited since it was judged. */
void jc_advise_user(struct jc_arena *arena, void *context)
{
    struct jc_call *call = context;
    struct jc_request request =
        jc_read_submission(arena, call->policy, call->desc, call->client.interactive);
    struct jc_findings given = advise(call, &request);
    JC_EACH (advice, given.items, given.count) {
        advice->level = JC_WARNING;
        if (advice->span.line)
            advice->message = jc_format(arena, "Line %d: %s", advice->span.line, advice->message);
    }
    struct jc_verdict advised = {true, given.items, given.count};
    jc_call_add_advice(call, &advised);
    jc_send_answer(call);
}
