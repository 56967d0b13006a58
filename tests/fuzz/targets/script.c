/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A batch script, read as the oldest or newest sbatch does, judged, advised on and repaired. */
#include "lib/advice/advice.h"
#include "lib/sbatch/repair.h"
#include "tests/fuzz/harness.h"

static const struct jc_dialect *dialects[2];

static void make_dialects(struct jc_arena *arena, void *unused)
{
    (void)unused;
    const struct jc_policy *policy = shipped_policy();
    for (size_t i = 0; i < JC_COUNT(dialects); i++)
        dialects[i] = jc_dialect_make(arena, i ? JC_NEWEST_RELEASE : JC_OLDEST_RELEASE, JC_SBATCH,
                                      policy->options, policy->option_count);
}

static void take(struct jc_arena *arena, struct jc_repairs *repairs, struct jc_file script,
                 const struct jc_finding *problem)
{
    REQUIRE(problem->id && problem->message);
    REQUIRE(problem->span.start <= problem->span.end && problem->span.end <= script.length);
    REQUIRE(problem->replaced.start <= problem->replaced.end &&
            problem->replaced.end <= script.length);
    jc_repairs_offer(arena, repairs, problem->replacement, problem->replaced);
}

static struct jc_repairs check(struct jc_arena *arena, const struct jc_dialect *dialect,
                               struct jc_file script)
{
    const struct jc_policy *policy = shipped_policy();
    struct jc_invocation call = {.dialect = dialect, .script = &script, .now = 1700000000};
    const struct jc_submission *job = jc_sbatch_read(arena, &call);
    struct jc_repairs repairs = {0};
    JC_EACH (problem, job->problems, job->problem_count)
        take(arena, &repairs, script, problem);

    struct jc_request *requests = JC_NEW_ARRAY(arena, struct jc_request, job->part_count);
    for (size_t i = 0; i < job->part_count; i++) {
        requests[i] = job->parts[i].request;
        judge_request(arena, policy, &requests[i]);
    }
    struct jc_findings given =
        jc_advise(arena, &(struct jc_advice_case){.invocation = &call,
                                                  .submission = job,
                                                  .requests = requests,
                                                  .policy = policy,
                                                  .cluster = policy->cluster});
    JC_EACH (advice, given.items, given.count)
        take(arena, &repairs, script, advice);
    return repairs;
}

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    static struct jc_arena lasting = {.limit = JC_ARENA_LIMIT};
    REQUIRE(dialects[0] || jc_try(&lasting, make_dialects, NULL));
    struct jc_file script = input;
    for (int round = 0; round < JC_MAX_REPAIR_ROUNDS; round++) {
        struct jc_repairs repairs = check(arena, dialects[input.length % 2], script);
        script = jc_repairs_apply(arena, &repairs, script);
        if (!repairs.count)
            return;
    }
    /* So short a script can need so many rounds only if repairs undo or feed each other. */
    REQUIRE(input.length > (size_t)2 * JC_MAX_REPAIR_ROUNDS);
}
