/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out a tighter request from a job's past runs. */
#ifndef JC_HISTORY_SIZING_H
#define JC_HISTORY_SIZING_H

#include "lib/history/runs.h"
#include "lib/judge/evaluate.h"

/* A summary of the runs of one job, in the units of struct jc_run. Start with `{0}`. A run that
 * ended early gives only a lower bound on what the job needs. It can raise a peak, but does not
 * count as a measurement. */
struct jc_usage {
    const struct jc_run *last_completed; /* each NULL if there is none */
    const struct jc_run *out_of_time;    /* the one with the highest limit */
    const struct jc_run *out_of_memory;  /* the one with the most memory */
    int64_t completed;
    /* A completed run has a figure for it. */
    bool time_measured;
    bool cpu_measured;
    bool memory_measured;

    int64_t elapsed;
    int64_t cpu_time;
    int64_t busy_percent; /* of one CPU, on average over a run */
    int64_t memory;
    int64_t task_memory;
    int64_t cpu_memory;
};

/* Add the latest run first. */
void jc_usage_add(struct jc_usage *usage, const struct jc_run *run);

struct jc_sizing {
    const struct jc_usage *usage;
    const struct jc_policy *policy; /* may be NULL */
    struct jc_facts facts;
    const struct jc_request *request;
};

/* The request with less time, memory or CPUs for each task, where the runs leave room for that and
 * the site's rules find no new fault in it. */
struct jc_request jc_tighten(struct jc_arena *arena, const struct jc_sizing *job);

#endif
