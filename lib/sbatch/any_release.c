/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/sbatch/any_release.h"

/* A problem, and the releases that have it. */
struct refusal {
    struct jc_finding problem; /* as the newest of them words it */
    bool by[JC_RELEASE_COUNT];
};

struct survey {
    struct jc_arena *arena;
    struct jc_invocation invocation;
    size_t release; /* the one being read, as an index into jc_releases */
    size_t problem_counts[JC_RELEASE_COUNT];
    struct refusal *refusals;
    size_t refusal_count;
};

struct jc_dialects jc_dialects_make(struct jc_arena *arena, enum jc_client client,
                                    const struct jc_site_option *site, size_t site_count)
{
    struct jc_dialects dialects;
    for (size_t i = 0; i < JC_RELEASE_COUNT; i++)
        dialects.of[i] = jc_dialect_make(arena, jc_releases[i], client, site, site_count);
    return dialects;
}

static bool is_same_place(const struct jc_span *a, const struct jc_span *b)
{
    return a->origin == b->origin && a->start == b->start && jc_equal(a->typed, b->typed);
}

/* The reading's arena is released next, so this copies what it keeps. It drops the repair, because
 * the script may be right for the user's release. */
static void record(struct survey *survey, const struct jc_finding *problem)
{
    struct jc_arena *arena = survey->arena;
    JC_EACH (known, survey->refusals, survey->refusal_count) {
        if (is_same_place(&known->problem.span, &problem->span)) {
            known->by[survey->release] = true;
            return;
        }
    }
    struct refusal refusal = {
        {problem->id, jc_copy(arena, problem->message), jc_copy(arena, problem->hint),
         .span = problem->span},
        {false},
    };
    refusal.problem.span.typed = jc_copy(arena, problem->span.typed);
    refusal.by[survey->release] = true;
    *JC_APPEND(arena, survey->refusals, survey->refusal_count) = refusal;
}

static void read_one(struct jc_arena *scratch, void *context)
{
    struct survey *survey = context;
    const struct jc_submission *submission = jc_sbatch_read(scratch, &survey->invocation);
    survey->problem_counts[survey->release] = submission->problem_count;
    JC_EACH (problem, submission->problems, submission->problem_count)
        record(survey, problem);
}

/* "22.05 to 23.11 and 26.05". */
static const char *name_releases(struct jc_arena *arena, const bool *chosen)
{
    struct jc_strings runs = {0};
    for (size_t first = 0; first < JC_RELEASE_COUNT; first++) {
        if (!chosen[first] || (first && chosen[first - 1]))
            continue;
        size_t last = first;
        while (last + 1 < JC_RELEASE_COUNT && chosen[last + 1])
            last++;
        const char *run = jc_release_name(arena, jc_releases[first]);
        if (last > first)
            run = jc_format(arena, "%s to %s", run, jc_release_name(arena, jc_releases[last]));
        jc_strings_add(arena, &runs, run);
    }
    return jc_join_words(arena, runs, "and");
}

static struct jc_finding dispute(struct jc_arena *arena, const struct refusal *refusal)
{
    struct jc_finding problem = refusal->problem;
    /* The hint on an unknown option says which release this is. */
    bool has_hint = problem.hint && !jc_equal(problem.id, "unknown-option");
    problem.message = jc_format(arena, "Slurm %s would refuse this: %s",
                                name_releases(arena, refusal->by), problem.message);
    problem.hint = jc_format(arena, "%s%sTo be sure, name your release with --slurm-version.",
                             has_hint ? problem.hint : "", has_hint ? " " : "");
    return problem;
}

static void release_scratch(void *scratch)
{
    jc_arena_release(scratch);
}

const struct jc_submission *jc_sbatch_read_any(struct jc_arena *arena,
                                               struct jc_invocation *invocation,
                                               const struct jc_dialects *dialects,
                                               struct jc_findings *disputed)
{
    struct survey survey = {arena, *invocation, .release = JC_RELEASE_COUNT};
    struct jc_arena *scratch = JC_NEW(arena, struct jc_arena);
    jc_arena_init(scratch, NULL, 0);
    jc_arena_defer(arena, release_scratch, scratch);
    size_t best = JC_RELEASE_COUNT - 1;
    while (survey.release-- > 0) {
        survey.invocation.dialect = dialects->of[survey.release];
        /* If the script is over a limit, the last reading below fails too, and says why. */
        if (!jc_try(scratch, read_one, &survey))
            break;
        jc_arena_release(scratch);
        if (survey.problem_counts[survey.release] < survey.problem_counts[best])
            best = survey.release;
    }
    jc_arena_release(scratch);
    JC_EACH (refusal, survey.refusals, survey.refusal_count)
        if (!refusal->by[best])
            *JC_APPEND(arena, disputed->items, disputed->count) = dispute(arena, refusal);
    invocation->dialect = dialects->of[best];
    return jc_sbatch_read(arena, invocation);
}
