/* A batch script, read as the oldest or newest sbatch does, and judged. */
#include "lib/sbatch/sbatch.h"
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

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    static struct jc_arena lasting = {.limit = JC_ARENA_LIMIT};
    REQUIRE(dialects[0] || jc_try(&lasting, make_dialects, NULL));
    struct jc_invocation call = {
        .dialect = dialects[input.length % 2], .script = &input, .now = 1700000000};
    const struct jc_submission *job = jc_sbatch_read(arena, &call);
    JC_EACH (problem, job->problems, job->problem_count)
        REQUIRE(problem->span.start <= problem->span.end && problem->span.end <= input.length);
    JC_EACH (part, job->parts, job->part_count)
        judge_request(arena, shipped_policy(), &part->request);
}
