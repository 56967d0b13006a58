/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/sizing.h"

#include "lib/job/reconcile.h"

enum {
    TIME_PERCENT = 150,
    MEMORY_PERCENT = 125,
    CPU_PERCENT = 125,
    /* Elapsed is in whole seconds, so one thread may seem a little more than one CPU. */
    ONE_THREAD_PERCENT = 105,
    /* A smaller saving is not worth an edit. */
    WORTHWHILE_PERCENT = 75,
};

/* Values up to `limit` are rounded up to a multiple of `step`. */
struct rounding {
    int64_t limit;
    int64_t step;
};

static const struct rounding round_minutes[] = {{60, 5}, {480, 15}, {JC_UNLIMITED, 60}};
static const struct rounding round_mebibytes[] = {{900, 100}, {8192, 512}, {JC_UNLIMITED, 1024}};

static int64_t percent_of(int64_t value, int64_t percent)
{
    return jc_divide_up(jc_multiply(value, percent), 100);
}

static int64_t round_up(int64_t value, const struct rounding *rounding)
{
    while (value > rounding->limit)
        rounding++;
    return jc_multiply(jc_max(jc_divide_up(value, rounding->step), 1), rounding->step);
}

void jc_usage_add(struct jc_usage *usage, const struct jc_run *run)
{
    if (run->state->ending == JC_ENDED_OUT_OF_TIME &&
        (!usage->out_of_time || run->time_limit > usage->out_of_time->time_limit))
        usage->out_of_time = run;
    if (run->out_of_memory && (!usage->out_of_memory || run->memory > usage->out_of_memory->memory))
        usage->out_of_memory = run;
    if (run->state->ending == JC_ENDED_WELL && !run->out_of_memory) {
        if (!usage->completed++)
            usage->last_completed = run;
        usage->time_measured = usage->time_measured || run->elapsed;
        usage->cpu_measured = usage->cpu_measured || (run->elapsed && run->cpu_time);
        usage->memory_measured = usage->memory_measured || run->peak_memory;
    }

    usage->elapsed = jc_max(usage->elapsed, run->elapsed);
    usage->cpu_time = jc_max(usage->cpu_time, run->cpu_time);
    if (run->elapsed)
        usage->busy_percent =
            jc_max(usage->busy_percent, jc_multiply(run->cpu_time, 100) / run->elapsed);
    usage->memory = jc_max(usage->memory, run->peak_memory);
    usage->task_memory = jc_max(usage->task_memory, run->peak_task_memory);
    int64_t cpu_memory = run->nodes == 1 && run->cpus ? jc_divide_up(run->peak_memory, run->cpus)
                                                      : run->peak_cpu_memory;
    usage->cpu_memory = jc_max(usage->cpu_memory, cpu_memory);
}

static int64_t tasks_of(const struct jc_request *request)
{
    int64_t nodes = jc_or_default(request->min_nodes, 1);
    int64_t tasks = jc_multiply(nodes, jc_or_default(request->ntasks_per_node, 1));
    return jc_max(jc_or_default(request->ntasks, tasks), 1);
}

static struct jc_request with(const struct jc_request *request, enum jc_field field, int64_t value)
{
    struct jc_request edited = *request;
    jc_request_set(&edited, field, JC_NUMBER_VALUE(value));
    jc_request_reconcile(request, &edited, JC_FIELD_BIT(field));
    return edited;
}

static bool has_finding(const struct jc_verdict *verdict, const char *id)
{
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (jc_equal(finding->id, id))
            return true;
    return false;
}

static bool site_allows(struct jc_arena *arena, const struct jc_sizing *job,
                        const struct jc_request *proposed)
{
    if (!job->policy)
        return true;
    const struct jc_verdict *before =
        jc_evaluate_wordless(arena, job->policy, &job->facts, job->request);
    const struct jc_verdict *after =
        jc_evaluate_wordless(arena, job->policy, &job->facts, proposed);
    JC_EACH (finding, after->findings, after->finding_count)
        if ((finding->level == JC_ERROR || finding->level == JC_WARNING) &&
            !has_finding(before, finding->id))
            return false;
    return true;
}

/* Sets the field to the lowest round value of at least `wanted` that the site allows, but only if
 * that is well under `present`. */
static void lower(struct jc_arena *arena, const struct jc_sizing *job, struct jc_request *request,
                  enum jc_field field, int64_t wanted, int64_t present)
{
    const struct rounding *rounding = field == JC_FIELD_TIME ? round_minutes : round_mebibytes;
    for (int64_t value = round_up(wanted, rounding);
         value <= percent_of(present, WORTHWHILE_PERCENT);
         value = round_up(jc_add(value, value / 8 + 1), rounding)) {
        struct jc_request proposed = with(request, field, value);
        if (site_allows(arena, job, &proposed)) {
            *request = proposed;
            return;
        }
    }
}

static int64_t memory_for(int64_t bytes)
{
    return percent_of(jc_divide_up(bytes, JC_MEBIBYTE), MEMORY_PERCENT);
}

/* Unless the request spreads its tasks, Slurm may put them all on one node. */
static int64_t node_memory(const struct jc_usage *usage, const struct jc_request *request)
{
    int64_t crowd = tasks_of(request) - (jc_or_default(request->min_nodes, 1) - 1);
    crowd = jc_max(jc_or_default(request->ntasks_per_node, crowd), 1);
    if (request->min_nodes <= 1)
        return usage->memory;
    return jc_min(usage->memory, jc_multiply(usage->task_memory, crowd));
}

/* MiB for each CPU: the request's, else what the site gave the last run. 0 if not known. */
static int64_t present_cpu_memory(const struct jc_sizing *job)
{
    const struct jc_run *last = job->usage->last_completed;
    return jc_or_default(job->request->mem_per_cpu,
                         last->cpus ? last->memory / last->cpus / JC_MEBIBYTE : 0);
}

/* What each CPU needs once a task has `request`'s CPUs, however many the past runs had. */
static int64_t cpu_memory_for(const struct jc_usage *usage, const struct jc_request *request)
{
    int64_t cpus = jc_max(request->cpus_per_task, 1);
    int64_t task = tasks_of(request) == 1 ? usage->memory : usage->task_memory;
    int64_t share = jc_divide_up(task, cpus);
    /* Several tasks of one CPU may be one program, such as mpirun, that sacct sees as one task. */
    bool same_cpus = jc_multiply(tasks_of(request), cpus) == usage->last_completed->cpus;
    return memory_for(same_cpus && cpus == 1 ? usage->cpu_memory
                                             : jc_max(share, usage->cpu_memory));
}

static int64_t minutes_for(const struct jc_sizing *job, const struct jc_request *request)
{
    const struct jc_usage *usage = job->usage;
    int64_t time = usage->elapsed;
    /* A low average may hide bursts that use every CPU, and those take longer on fewer CPUs. */
    if (request->cpus_per_task != job->request->cpus_per_task &&
        usage->busy_percent / tasks_of(request) > ONE_THREAD_PERCENT)
        time = jc_add(time, usage->cpu_time / tasks_of(request) / request->cpus_per_task);
    return jc_divide_up(percent_of(time, TIME_PERCENT), JC_MS_PER_MINUTE);
}

static bool memory_may_change(const struct jc_usage *usage)
{
    return usage->memory_measured && !usage->out_of_memory;
}

/* The number of tasks is left alone: a program may depend on it. */
static void tighten_cpus(struct jc_arena *arena, const struct jc_sizing *job,
                         struct jc_request *request)
{
    const struct jc_usage *usage = job->usage;
    bool memory_follows = request->mem == JC_UNSET && request->mem_per_gpu == JC_UNSET;
    if (!usage->cpu_measured || usage->out_of_time || request->cpus_per_task <= 1 ||
        jc_equal(request->sharing, "exclusive") || (memory_follows && !memory_may_change(usage)))
        return;
    int64_t busy = usage->busy_percent / tasks_of(request);
    int64_t cpus =
        busy <= ONE_THREAD_PERCENT ? 1 : jc_divide_up(percent_of(busy, CPU_PERCENT), 100);
    if (jc_multiply(cpus, 100) > jc_multiply(request->cpus_per_task, WORTHWHILE_PERCENT))
        return;

    struct jc_request proposed = with(request, JC_FIELD_CPUS_PER_TASK, cpus);
    int64_t memory = cpu_memory_for(usage, &proposed);
    if (memory_follows && memory > present_cpu_memory(job))
        proposed = with(&proposed, JC_FIELD_MEM_PER_CPU, round_up(memory, round_mebibytes));
    bool has_time =
        cpus == 1 ||
        minutes_for(job, &proposed) <=
            jc_or_default(request->time, usage->last_completed->time_limit / JC_MS_PER_MINUTE);
    if (has_time && site_allows(arena, job, &proposed))
        *request = proposed;
}

static void tighten_memory(struct jc_arena *arena, const struct jc_sizing *job,
                           struct jc_request *request)
{
    const struct jc_usage *usage = job->usage;
    const struct jc_run *last = usage->last_completed;
    if (!memory_may_change(usage) || request->mem_per_gpu != JC_UNSET)
        return;
    if (request->mem != JC_UNSET) {
        int64_t whole_node = last->nodes ? last->memory / last->nodes / JC_MEBIBYTE : 0;
        lower(arena, job, request, JC_FIELD_MEM, memory_for(node_memory(usage, request)),
              request->mem ? request->mem : whole_node);
    } else if (!jc_equal(request->sharing, "exclusive")) {
        lower(arena, job, request, JC_FIELD_MEM_PER_CPU, cpu_memory_for(usage, request),
              present_cpu_memory(job));
    }
}

static void tighten_time(struct jc_arena *arena, const struct jc_sizing *job,
                         struct jc_request *request)
{
    const struct jc_usage *usage = job->usage;
    if (usage->time_measured && !usage->out_of_time)
        lower(arena, job, request, JC_FIELD_TIME,
              jc_max(minutes_for(job, request), request->time_min),
              jc_or_default(request->time, usage->last_completed->time_limit / JC_MS_PER_MINUTE));
}

struct jc_request jc_tighten(struct jc_arena *arena, const struct jc_sizing *job)
{
    struct jc_request request = *job->request;
    if (job->usage->completed) {
        tighten_cpus(arena, job, &request);
        tighten_memory(arena, job, &request);
        tighten_time(arena, job, &request);
    }
    return request;
}
