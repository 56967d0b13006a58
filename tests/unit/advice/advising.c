/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/advice/advising.h"

static bool exists(const char *path)
{
    return jc_equal(path, "/home/user") || jc_equal(path, "/home/user/logs") ||
           jc_equal(path, "/dev");
}

static struct jc_advice_case read_sample(struct sample sample)
{
    const char *text = jc_starts_with(sample.script, "#!")
                           ? sample.script
                           : jc_format(arena, "#!/bin/bash\n%s", sample.script);
    struct jc_file *script = JC_NEW(arena, struct jc_file);
    *script = file_of(text);
    struct jc_invocation *invocation = JC_NEW(arena, struct jc_invocation);
    *invocation = (struct jc_invocation){
        .dialect =
            jc_dialect_make(arena, sample.release ? sample.release : 2411, JC_SBATCH, NULL, 0),
        .script = script,
        .arguments = jc_split(arena, sample.arguments, " "),
        .directory = "/home/user",
    };
    const struct jc_submission *submission = jc_sbatch_read(arena, invocation);
    struct jc_request *requests = JC_NEW_ARRAY(arena, struct jc_request, submission->part_count);
    for (size_t i = 0; i < submission->part_count; i++)
        requests[i] = submission->parts[i].request;
    return (struct jc_advice_case){
        .invocation = invocation, .submission = submission, .requests = requests, .exists = exists};
}

const char *advice_on(struct sample sample)
{
    struct jc_advice_case job = read_sample(sample);
    struct jc_findings given = jc_advise(arena, &job);
    struct jc_strings lines = {0};
    JC_EACH (problem, given.items, given.count) {
        ck_assert_int_eq(problem->level, JC_WARNING);
        jc_strings_add(arena, &lines,
                       jc_format(arena, "%d:%d %s: %s %s", problem->span.line, problem->span.column,
                                 problem->id, problem->message, problem->hint));
    }
    return jc_join(arena, lines, "\n");
}

const char *repaired(struct sample sample)
{
    struct jc_advice_case job = read_sample(sample);
    struct jc_findings given = jc_advise(arena, &job);
    const char *text = job.invocation->script->bytes;
    struct jc_buffer result = {.arena = arena};
    size_t done = 0;
    JC_EACH (problem, given.items, given.count) {
        if (!problem->replacement)
            continue;
        ck_assert_uint_ge(problem->replaced.start, done);
        jc_buffer_add_bytes(&result, text + done, problem->replaced.start - done);
        jc_buffer_add(&result, problem->replacement);
        done = problem->replaced.end;
    }
    jc_buffer_add(&result, text + done);
    return done ? jc_buffer_text(&result) : NULL;
}

const char *refusals_of(struct sample sample)
{
    const struct jc_submission *submission = read_sample(sample).submission;
    struct jc_strings lines = {0};
    JC_EACH (problem, submission->problems, submission->problem_count)
        jc_strings_add(arena, &lines, jc_format(arena, "%s %s", problem->message, problem->hint));
    return jc_join(arena, lines, "\n");
}
