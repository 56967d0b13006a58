/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Usage: judge [--refused] RULES SBATCH_OPTION...
 * Prints the median microseconds that judging that job takes, in a fresh arena each time, as in the
 * plugin. Fails unless the job is accepted, or with --refused, is refused with a hint. */
#include <err.h>
#include <stdio.h>

#include "lib/judge/evaluate.h"
#include "lib/policy/load.h"
#include "lib/sbatch/sbatch.h"
#include "tests/bench/timing.h"

enum {
    BATCHES = 101,
    BATCH_SIZE = 50,
    STACK_BUFFER = 32768
};

struct bench {
    char **arguments;
    bool refused;
    const struct jc_policy *policy;
    struct jc_facts facts;
    struct jc_request request;
};

static void prepare(struct jc_arena *arena, void *context)
{
    struct bench *bench = context;
    bench->policy = jc_policy_load(arena, bench->arguments[0], NULL);
    bench->facts = (struct jc_facts){
        .cluster = bench->policy->cluster,
        .user = {"user1", 61001, jc_split(arena, "user1 staff", " "), "", ""},
        .active_jobs = 10,
        .reservation_partition = "",
        .live = true,
    };
    struct jc_invocation call = {.dialect = jc_dialect_make(arena, 2205, JC_SBATCH, NULL, 0)};
    for (char **option = bench->arguments + 1; *option; option++)
        jc_strings_add(arena, &call.arguments, *option);
    const struct jc_submission *submission = jc_sbatch_read(arena, &call);
    if (submission->problem_count)
        jc_fail(arena, JC_NOWHERE, "%s", submission->problems[0].message);
    bench->request = submission->parts[0].request;
}

static void judge(struct jc_arena *arena, void *context)
{
    const struct bench *bench = context;
    const struct jc_verdict *verdict =
        jc_evaluate(arena, bench->policy, &bench->facts, &bench->request);
    if (bench->refused && (verdict->accepted || !verdict->findings[0].hint))
        jc_fail(arena, JC_NOWHERE, "the job is not refused with a hint");
    if (!bench->refused && !verdict->accepted)
        jc_fail(arena, JC_NOWHERE, "the job is refused: %s", verdict->findings[0].message);
}

static double time_batch(struct bench *bench)
{
    char buffer[STACK_BUFFER];
    double start = jc_microseconds();
    for (int i = 0; i < BATCH_SIZE; i++) {
        struct jc_arena arena;
        jc_arena_init(&arena, buffer, sizeof buffer);
        if (!jc_try(&arena, judge, bench))
            errx(2, "%s", arena.error.message);
        jc_arena_release(&arena);
    }
    return (jc_microseconds() - start) / BATCH_SIZE;
}

int main(int argc, char **argv)
{
    bool refused = argc > 1 && jc_equal(argv[1], "--refused");
    if (argc < 2 + refused)
        errx(2, "usage: judge [--refused] RULES SBATCH_OPTION...");
    struct bench bench = {.arguments = argv + 1 + refused, .refused = refused};
    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    if (!jc_try(&arena, prepare, &bench))
        errx(2, "%s", jc_error_text(&arena.error).text);
    double times[BATCHES];
    JC_EACH (time, times, JC_COUNT(times))
        *time = time_batch(&bench);
    printf("%.3f\n", jc_median(times, BATCHES));
    jc_arena_release(&arena);
    return 0;
}
