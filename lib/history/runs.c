/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/runs.h"

#include <string.h>

/* One measure of memory over a job's steps. */
struct tally {
    int64_t batch;
    int64_t largest;
    int64_t sum;
};

struct folding {
    struct jc_run *run;
    int64_t cpu_time;
    int64_t step_time; /* of the steps that srun started, less what rounding may have added */
    bool lacks_memory; /* one step has no figure, so the total would be too low */
    struct tally all;
    struct tally task;
    struct tally cpu;
};

static int64_t known(int64_t value)
{
    return jc_or_default(value, 0);
}

static int64_t read_time(struct jc_sacct *rows, enum jc_sacct_column column,
                         enum jc_sacct_column raw_column, int64_t raw_unit)
{
    int64_t time = jc_sacct_milliseconds(rows, column);
    return time != JC_UNSET ? time : jc_multiply(known(jc_sacct_count(rows, raw_column)), raw_unit);
}

static int64_t read_elapsed(struct jc_sacct *rows)
{
    return read_time(rows, JC_SACCT_ELAPSED, JC_SACCT_ELAPSED_RAW, JC_MS_PER_SECOND);
}

static int64_t read_tres(struct jc_sacct *rows, const char *name)
{
    int64_t given = jc_sacct_tres(rows, JC_SACCT_ALLOC_TRES, name);
    return given != JC_UNSET ? given : jc_sacct_tres(rows, JC_SACCT_REQ_TRES, name);
}

static int64_t read_count(struct jc_sacct *rows, enum jc_sacct_column column, const char *tres)
{
    int64_t count = jc_sacct_count(rows, column);
    return count != JC_UNSET ? count : read_tres(rows, tres);
}

static struct jc_run *read_job(struct jc_arena *arena, struct jc_sacct *rows)
{
    const char *id = jc_sacct_text(rows, JC_SACCT_JOB_ID);
    const char *name = jc_sacct_text(rows, JC_SACCT_NAME);
    bool name_is_cut = jc_sacct_is_cut(rows, JC_SACCT_NAME);
    int64_t cpus = read_count(rows, JC_SACCT_CPUS, "cpu");
    int64_t nodes = read_count(rows, JC_SACCT_NODES, "node");
    int64_t requested = jc_sacct_requested_bytes(rows, nodes, cpus);
    struct jc_run *run = JC_NEW(arena, struct jc_run);
    *run = (struct jc_run){
        .id = jc_copy(arena, id),
        .name = jc_copy_bytes(arena, name, strlen(name) - name_is_cut),
        .name_is_cut = name_is_cut,
        .het_part = jc_sacct_het_part(rows),
        .state = jc_sacct_state(rows),
        .time_limit =
            read_time(rows, JC_SACCT_TIME_LIMIT, JC_SACCT_TIME_LIMIT_RAW, JC_MS_PER_MINUTE),
        .cpus = known(cpus),
        .nodes = known(nodes),
        .memory = jc_or_default(read_tres(rows, "mem"), known(requested)),
        .elapsed = read_elapsed(rows),
        .cpu_time = known(jc_sacct_milliseconds(rows, JC_SACCT_TOTAL_CPU)),
    };
    run->out_of_memory = run->state->ending == JC_ENDED_OUT_OF_MEMORY;
    return run;
}

static void count_in(struct tally *tally, bool is_batch, int64_t bytes)
{
    if (is_batch) {
        tally->batch = jc_max(tally->batch, bytes);
    } else {
        tally->largest = jc_max(tally->largest, bytes);
        tally->sum = jc_add(tally->sum, bytes);
    }
}

static void fold_memory(struct folding *job, struct jc_sacct *rows, bool is_batch)
{
    int64_t task = jc_sacct_bytes(rows, JC_SACCT_MAX_RSS);
    int64_t all = jc_sacct_tres(rows, JC_SACCT_USED_TRES, "mem");
    int64_t cpus = jc_or_default(read_count(rows, JC_SACCT_CPUS, "cpu"), job->run->cpus);
    /* Without NTasks, the most that there can have been is one for each CPU. */
    int64_t tasks = jc_or_default(jc_sacct_count(rows, JC_SACCT_TASKS), is_batch ? 1 : cpus);
    if (all == JC_UNSET && (task == JC_UNSET ? jc_sacct_is_cut(rows, JC_SACCT_MAX_RSS) : !tasks))
        job->lacks_memory = true;
    int64_t bound = task == JC_UNSET ? known(all) : jc_multiply(task, tasks);
    all = jc_or_default(all, bound);
    job->run->step_memory = jc_max(job->run->step_memory, all);
    count_in(&job->all, is_batch, all);
    count_in(&job->task, is_batch, jc_or_default(task, all));
    count_in(&job->cpu, is_batch, jc_divide_up(jc_max(bound, all), jc_max(cpus, 1)));
}

static void fold_step(struct folding *job, struct jc_sacct *rows)
{
    const char *id = jc_sacct_text(rows, JC_SACCT_JOB_ID);
    size_t length = strcspn(id, ".");
    if (!job->run ||
        (id[length] && (strncmp(id, job->run->id, length) != 0 || job->run->id[length])))
        jc_sacct_fail(rows, JC_SACCT_JOB_ID, "is a step that does not follow its job");

    bool is_batch = jc_sacct_is_batch_step(rows);
    if (jc_sacct_state(rows)->ending == JC_ENDED_OUT_OF_MEMORY)
        job->run->out_of_memory = true;
    job->cpu_time = jc_add(job->cpu_time, known(jc_sacct_milliseconds(rows, JC_SACCT_TOTAL_CPU)));
    if (!is_batch)
        job->step_time = jc_add(job->step_time, jc_max(read_elapsed(rows) - JC_MS_PER_SECOND, 0));
    fold_memory(job, rows, is_batch);
}

static int64_t peak_of(const struct folding *job, const struct tally *tally)
{
    bool side_by_side = job->step_time > job->run->elapsed;
    return job->lacks_memory ? 0 : jc_add(tally->batch, side_by_side ? tally->sum : tally->largest);
}

/* Returns the new last run. */
static const struct jc_run *finish(const struct folding *job, const struct jc_run *last)
{
    struct jc_run *run = job->run;
    if (!run || run->state->ending == JC_NOT_STARTED)
        return last;
    run->earlier = last;
    run->cpu_time = jc_max(run->cpu_time, job->cpu_time);
    run->step_memory = job->lacks_memory ? 0 : run->step_memory;
    run->peak_memory = peak_of(job, &job->all);
    run->peak_task_memory = peak_of(job, &job->task);
    run->peak_cpu_memory = peak_of(job, &job->cpu);
    /* Where Slurm enforces memory by polling, a job that it kills does not get the state
     * OUT_OF_MEMORY. So a job that ended early within 5% of its memory counts as out of memory. */
    if (run->state->ending == JC_ENDED_EARLY && run->memory &&
        run->step_memory >= run->memory - run->memory / 20)
        run->out_of_memory = true;
    return run;
}

const struct jc_run *jc_read_runs(struct jc_arena *arena, struct jc_sacct *rows)
{
    const struct jc_run *last = NULL;
    struct folding job = {0};
    jc_sacct_require(rows, JC_SACCT_NAME);
    /* Without the state, a run that was cut short would look like one that needs little. */
    jc_sacct_require(rows, JC_SACCT_STATE);
    while (jc_sacct_next(rows)) {
        if (jc_sacct_is_step(rows)) {
            fold_step(&job, rows);
        } else {
            last = finish(&job, last);
            job = (struct folding){.run = read_job(arena, rows)};
        }
    }
    return finish(&job, last);
}
