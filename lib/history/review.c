/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/review.h"

#include <inttypes.h>

#include "lib/advice/silence.h"
#include "lib/base/nearest.h"
#include "lib/base/units.h"
#include "lib/history/sizing.h"

enum {
    RUNS_SHOWN = 5
};

struct review {
    struct jc_arena *arena;
    struct jc_findings *list;
    const struct jc_silences *silences;
    const struct jc_part *part;
    size_t index;
    size_t part_count;
    struct jc_usage usage;
};

static void say(struct review *review, enum jc_level level, const char *id, enum jc_field field,
                const char *message, const char *hint)
{
    const struct jc_use *use = field == JC_NO_FIELD ? NULL : review->part->set_by[field];
    if (jc_is_silenced(review->arena, review->silences, id, use ? use->span.line : 0))
        return;
    *JC_APPEND(review->arena, review->list->items, review->list->count) =
        (struct jc_finding){id,
                            message,
                            hint,
                            use ? use->span : (struct jc_span){0},
                            .level = level,
                            .part = review->part_count > 1 ? review->index + 1 : 0};
}

static const char *clock_of(struct jc_arena *arena, int64_t milliseconds)
{
    int64_t seconds = milliseconds / JC_MS_PER_SECOND;
    const char *days = seconds >= 86400 ? jc_format(arena, "%" PRId64 "-", seconds / 86400) : "";
    return jc_format(arena, "%s%02d:%02d:%02d", days, (int)(seconds / 3600 % 24),
                     (int)(seconds / 60 % 60), (int)(seconds % 60));
}

static const char *size_of(struct jc_arena *arena, int64_t bytes)
{
    int64_t mebibytes = jc_divide_up(bytes, JC_MEBIBYTE);
    if (mebibytes < 1024 || mebibytes % 1024 == 0)
        return jc_describe_size(arena, mebibytes);
    return jc_format(arena, "%.1f GiB", (double)mebibytes / 1024);
}

/* Adds "memory 13% (512 MiB of 4 GiB)", or as much of it as is known. */
static void add_share(struct jc_arena *arena, struct jc_strings *shares, const char *what,
                      int64_t used, int64_t given, const char *(*spell)(struct jc_arena *, int64_t))
{
    if (!used)
        return;
    jc_strings_add(arena, shares,
                   given && given != JC_UNLIMITED
                       ? jc_format(arena, "%s %.0f%% (%s of %s)", what,
                                   100 * (double)used / (double)given, spell(arena, used),
                                   spell(arena, given))
                       : jc_format(arena, "%s %s", what, spell(arena, used)));
}

static const char *title_of(struct jc_arena *arena, const struct jc_run *run)
{
    return *run->id ? jc_format(arena, "Run %s", jc_excerpt(arena, run->id)) : "A run";
}

static void show_run(struct review *review, const struct jc_run *run)
{
    struct jc_arena *arena = review->arena;
    struct jc_strings shares = {0};
    add_share(arena, &shares, "CPU", run->cpu_time, jc_multiply(run->elapsed, run->cpus), clock_of);
    add_share(arena, &shares, "memory", run->step_memory, run->memory, size_of);
    add_share(arena, &shares, "time", run->elapsed, run->time_limit, clock_of);
    say(review, JC_NOTE, "past-run", JC_NO_FIELD,
        jc_format(arena, "%s, %s: %s.", title_of(arena, run), run->state->name,
                  shares.count ? jc_join(arena, shares, ", ") : "nothing was measured"),
        NULL);
}

static enum jc_field memory_field(const struct jc_request *request)
{
    if (request->mem != JC_UNSET)
        return JC_FIELD_MEM;
    return request->mem_per_gpu != JC_UNSET ? JC_FIELD_MEM_PER_GPU : JC_FIELD_MEM_PER_CPU;
}

/* True unless the request is known to ask for more than `run` had. */
static bool has_no_more_memory(const struct jc_request *request, const struct jc_run *run)
{
    int64_t had = run->memory / JC_MEBIBYTE;
    if (request->mem != JC_UNSET)
        return request->mem && jc_multiply(request->mem, jc_max(run->nodes, 1)) <= had;
    return request->mem_per_cpu > 0 &&
           jc_multiply(request->mem_per_cpu, jc_max(request->total_cpus, run->cpus)) <= had;
}

static void tell_shortages(struct review *review)
{
    struct jc_arena *arena = review->arena;
    const struct jc_request *request = &review->part->request;
    const struct jc_run *run = review->usage.out_of_time;
    if (run) {
        int64_t limit = run->time_limit ? run->time_limit : run->elapsed;
        bool again = request->time > 0 && request->time <= limit / JC_MS_PER_MINUTE;
        say(review, again ? JC_WARNING : JC_NOTE, "ran-out-of-time", JC_FIELD_TIME,
            jc_format(arena, "%s ran out of time%s.", title_of(arena, run),
                      again ? ", and this job asks for no more"
                            : ", so neither time nor CPUs are lowered"),
            again ? "Ask for more time, or save checkpoints and resume from them." : NULL);
    }
    run = review->usage.out_of_memory;
    if (run) {
        bool again = has_no_more_memory(request, run);
        say(review, again ? JC_WARNING : JC_NOTE, "ran-out-of-memory", memory_field(request),
            jc_format(arena, "%s ran out of memory%s.", title_of(arena, run),
                      again ? ", and this job asks for no more" : ", so memory is not lowered"),
            again ? "Ask for more memory." : NULL);
    }
}

static void propose_cpus(struct review *review, const struct jc_request *tight, bool with_memory)
{
    struct jc_arena *arena = review->arena;
    const char *option = jc_request_option(arena, tight, JC_FIELD_CPUS_PER_TASK);
    say(review, JC_NOTE, "spare-cpus", JC_FIELD_CPUS_PER_TASK,
        jc_format(arena, "No past run kept more than %.1f CPUs busy on average.",
                  (double)jc_max(jc_divide_up(review->usage.busy_percent, 10), 1) / 10),
        with_memory ? jc_format(arena, "Use %s with %s, as memory goes with the CPUs.", option,
                                jc_request_option(arena, tight, JC_FIELD_MEM_PER_CPU))
                    : jc_format(arena, "Use %s.", option));
}

static void propose_memory(struct review *review, const struct jc_request *tight)
{
    struct jc_arena *arena = review->arena;
    enum jc_field field = memory_field(tight);
    say(review, JC_NOTE, "spare-memory", field,
        jc_format(arena, "No past run held more than %s.", size_of(arena, review->usage.memory)),
        jc_format(arena, "Use %s%s.", jc_request_option(arena, tight, field),
                  review->usage.elapsed < JC_MS_PER_MINUTE
                      ? ", but Slurm only samples memory, and may miss the peak of so short a run"
                      : ""));
}

static void propose(struct review *review, const struct jc_advice_case *job)
{
    struct jc_arena *arena = review->arena;
    const struct jc_request *request = &review->part->request;
    struct jc_sizing sizing = {&review->usage, job->policy, job->facts ? *job->facts : jc_no_facts,
                               request};
    sizing.facts.het_part = (int64_t)review->index;
    struct jc_request tight = jc_tighten(arena, &sizing);
    jc_fields changed = jc_request_compare(request, &tight);

    /* Memory for each CPU is right only for the new number of CPUs, so the two are one proposal. */
    bool together = (changed & JC_BIT(CPUS_PER_TASK)) && (changed & JC_BIT(MEM_PER_CPU));
    if (changed & JC_BIT(CPUS_PER_TASK))
        propose_cpus(review, &tight, together);
    if ((changed & JC_MEMORY_FIELDS) && !together)
        propose_memory(review, &tight);
    if (changed & JC_BIT(TIME))
        say(review, JC_NOTE, "spare-time", JC_FIELD_TIME,
            jc_format(arena, "No past run took longer than %s.",
                      clock_of(arena, review->usage.elapsed)),
            jc_format(arena, "Use %s.", jc_request_option(arena, &tight, JC_FIELD_TIME)));
}

static void tell_gaps(struct review *review, bool name_is_cut)
{
    const struct jc_usage *usage = &review->usage;
    struct jc_arena *arena = review->arena;
    const char *hint = "Use the output of: " JC_SACCT_COMMAND;
    struct jc_strings lacking = {0};
    if (!usage->cpu_measured)
        jc_strings_add(arena, &lacking, "CPU use");
    if (!usage->memory_measured)
        jc_strings_add(arena, &lacking, "memory");
    if (!usage->time_measured)
        jc_strings_add(arena, &lacking, "time");

    if (!usage->completed)
        say(review, JC_NOTE, "thin-history", JC_NO_FIELD,
            "No past run completed, so nothing shows how much the job needs.", NULL);
    else if (lacking.count)
        say(review, JC_NOTE, "thin-history", JC_NO_FIELD,
            jc_format(arena, "The history has no whole figure for %s.",
                      jc_join_words(arena, lacking, "or")),
            hint);
    if (name_is_cut)
        say(review, JC_NOTE, "thin-history", JC_FIELD_NAME,
            "sacct cut the names short, so these runs may be of other jobs that begin alike.",
            hint);
}

static void tell_of_none(struct review *review, const struct jc_run *last, const char *name)
{
    struct jc_arena *arena = review->arena;
    struct jc_nearest nearest = {.typed = name};
    for (const struct jc_run *run = last; run; run = run->earlier)
        if (!jc_equal(run->name, name))
            jc_nearest_offer(&nearest, run->name);
    say(review, JC_NOTE, "no-past-run", JC_FIELD_NAME,
        jc_format(arena, "The history has no past run of a job named '%s'.",
                  jc_excerpt(arena, name)),
        nearest.best
            ? jc_format(arena, "It has '%s': to use that, add -- --job-name=NAME.",
                        jc_excerpt(arena, nearest.best))
            : "sacct lists only today's jobs, unless given a start such as -S now-30days.");
}

static bool is_named(const struct jc_run *run, const char *name)
{
    return name && (run->name_is_cut ? jc_starts_with(name, run->name) : jc_equal(name, run->name));
}

static void review_part(struct review *review, const struct jc_advice_case *job,
                        const struct jc_run *last)
{
    /* A site's rule may rename the job, and a part with no name takes the first part's. */
    const char *name = job->requests[review->index].name;
    const char *first_name = job->requests[0].name;
    int64_t het_part = job->submission->part_count > 1 ? (int64_t)review->index : JC_UNSET;
    const struct jc_run *latest[RUNS_SHOWN];
    size_t shown = 0;
    bool name_is_cut = false;
    for (const struct jc_run *run = last; run; run = run->earlier) {
        if (run->het_part != het_part || !(is_named(run, name) || is_named(run, first_name)))
            continue;
        jc_usage_add(&review->usage, run);
        name_is_cut = name_is_cut || run->name_is_cut;
        if (shown < RUNS_SHOWN)
            latest[shown++] = run;
    }
    if (!shown) {
        tell_of_none(review, last, name ? name : "");
        return;
    }
    while (shown)
        show_run(review, latest[--shown]);
    tell_gaps(review, name_is_cut);
    tell_shortages(review);
    propose(review, job);
}

void jc_review_runs(struct jc_arena *arena, const struct jc_advice_case *job,
                    const struct jc_run *last, struct jc_findings *list)
{
    /* Where sbatch refuses an option, the name and the sizes may not be those that were meant. */
    if (job->submission->problem_count)
        return;
    const struct jc_silences *silences = jc_silences_read(arena, job->invocation->script);
    size_t count = job->submission->part_count;
    for (size_t i = 0; i < count; i++)
        review_part(&(struct review){arena, list, silences, &job->submission->parts[i], i, count},
                    job, last);
}
