/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/judging.h"

#include "lib/policy/load.h"
#include "lib/sbatch/sbatch.h"

static const char *on_pluton(const char *rules)
{
    return jc_format(arena, "version: 1\ncluster: %s\n%s", source_path("rules/pluton.cluster.yaml"),
                     rules);
}

const struct jc_policy *policy_of(const char *rules)
{
    return jc_policy_read(arena, yaml_of(on_pluton(rules)));
}

static void load(struct jc_arena *own, void *text)
{
    jc_policy_read(own, yaml_of(text));
}

const char *load_error(const char *rules)
{
    return file_error(on_pluton(rules));
}

const char *file_error(const char *text)
{
    return failure_of(load, text);
}

const struct jc_request *request_of(const char *options)
{
    struct jc_file script = file_of("#!/bin/sh\ntrue\n");
    struct jc_invocation call = {.dialect = jc_dialect_make(arena, 2205, JC_SBATCH, NULL, 0),
                                 .script = &script,
                                 .arguments = jc_split(arena, options, " ")};
    const struct jc_submission *submission = jc_sbatch_read(arena, &call);
    if (submission->problem_count)
        ck_abort_msg("sbatch refuses '%s': %s", options, submission->problems[0].message);
    return &submission->parts[0].request;
}

struct jc_facts facts_of(const struct jc_policy *policy)
{
    struct jc_facts facts = jc_no_facts;
    facts.cluster = policy->cluster;
    facts.user.name = "user1";
    facts.user.uid = 1001;
    facts.user.groups = jc_split(arena, "user1 staff", " ");
    facts.active_jobs = 0;
    return facts;
}

const struct jc_verdict *judge(const char *rules, const char *options)
{
    const struct jc_policy *policy = policy_of(rules);
    struct jc_facts facts = facts_of(policy);
    return jc_evaluate(arena, policy, &facts, request_of(options));
}

const struct jc_verdict *judge_update(const char *rules, const char *before, const char *after)
{
    const struct jc_policy *policy = policy_of(rules);
    struct jc_facts facts = facts_of(policy);
    facts.live = true;
    return jc_evaluate_update(arena, policy, &facts, request_of(before), request_of(after));
}

const char *findings_of(const struct jc_verdict *verdict)
{
    static const char *const levels[] = {
        [JC_ERROR] = "error", [JC_WARNING] = "warning", [JC_NOTE] = "note", [JC_AUDIT] = "audit"};
    struct jc_strings lines = {0};
    bool refused = false;
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        jc_strings_add(arena, &lines,
                       jc_format(arena, "%s[%s] %s%s%s", levels[finding->level], finding->id,
                                 finding->message, finding->hint ? " " : "",
                                 finding->hint ? finding->hint : ""));
        refused = refused || finding->level == JC_ERROR;
    }
    ck_assert_msg(refused != verdict->accepted, "the findings and the verdict disagree");
    JC_EACH (id, verdict->unchecked.items, verdict->unchecked.count)
        jc_strings_add(arena, &lines, jc_format(arena, "unchecked[%s]", *id));
    return jc_join(arena, lines, "\n");
}
