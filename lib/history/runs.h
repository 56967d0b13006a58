/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Past runs of jobs, each with its steps folded in. */
#ifndef JC_HISTORY_RUNS_H
#define JC_HISTORY_RUNS_H

#include "lib/history/values.h"

/* The command that prints every column that a run needs. */
#define JC_SACCT_COMMAND                                                                           \
    "sacct -P -S now-30days -o "                                                                   \
    "JobID,JobName,State,Elapsed,Timelimit,TotalCPU,NTasks,MaxRSS,AllocTRES"

/* Times are in milliseconds and sizes in bytes. What sacct did not tell is 0. */
struct jc_run {
    const struct jc_run *earlier; /* the one above it in sacct's output, or NULL */
    const char *id;
    const char *name;
    bool name_is_cut; /* so that `name` is only how it begins */
    int64_t het_part; /* from 0; JC_UNSET unless the job is heterogeneous */
    const struct jc_job_state *state;
    bool out_of_memory; /* the job, or any of its steps */

    int64_t time_limit; /* may be JC_UNLIMITED */
    int64_t cpus;
    int64_t nodes;
    int64_t memory;

    int64_t elapsed;
    int64_t cpu_time;
    /* seff's figure: the most that the tasks of one step held together. */
    int64_t step_memory;
    /* The most that can have been held at once: in all, by one task, and for each CPU of a step.
     * These count the batch script beside its steps, and add up steps that ran side by side. */
    int64_t peak_memory;
    int64_t peak_task_memory;
    int64_t peak_cpu_memory;
};

/* Reads sacct's output to its end, and returns the last job that started, or NULL. */
const struct jc_run *jc_read_runs(struct jc_arena *arena, struct jc_sacct *rows);

#endif
