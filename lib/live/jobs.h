/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The jobs that squeue shows. */
#ifndef JC_LIVE_JOBS_H
#define JC_LIVE_JOBS_H
#include "lib/base/text.h"

/* What squeue shows of a job's request. Jobs that are alike in all of this get the same verdict. */
enum jc_shown_column {
    JC_SHOWN_USER,
    JC_SHOWN_REASON,
    JC_SHOWN_PARTITION,
    JC_SHOWN_ACCOUNT,
    JC_SHOWN_QOS,
    JC_SHOWN_RESERVATION,
    JC_SHOWN_LICENSES,
    JC_SHOWN_TIME,
    JC_SHOWN_TIME_MIN,
    JC_SHOWN_MAX_NODES,
    JC_SHOWN_TASKS,
    JC_SHOWN_CPUS,
    JC_SHOWN_CPUS_PER_TASK,
    JC_SHOWN_MINCPUS,
    JC_SHOWN_MEMORY,
    JC_SHOWN_TMP,
    JC_SHOWN_TASKS_PER_NODE,
    JC_SHOWN_TASKS_PER_SOCKET,
    JC_SHOWN_TASKS_PER_CORE,
    JC_SHOWN_LAYOUT,
    JC_SHOWN_TRES_PER_NODE,
    JC_SHOWN_TRES_PER_JOB,
    JC_SHOWN_TRES_PER_SOCKET,
    JC_SHOWN_TRES_PER_TASK,
    JC_SHOWN_CPUS_PER_TRES,
    JC_SHOWN_MEM_PER_TRES,
    JC_SHOWN_OVERSUBSCRIBE,
    JC_SHOWN_EXCLUSIVE,
    JC_SHOWN_CORE_SPEC,
    JC_SHOWN_TRES,
    JC_SHOWN_NODELIST,
    JC_SHOWN_EXCLUDE,
    JC_SHOWN_FEATURES,
    JC_SHOWN_COLUMNS
};

struct jc_shown_request {
    const char *columns[JC_SHOWN_COLUMNS];
    size_t index; /* among the queue's distinct requests */
};

/* Times are seconds since 1970, and 0 if there is none. */
struct jc_queued_job {
    const char *id; /* as Slurm's commands take it: "7", "7_3", "7_[4-9]" or "7+1" */
    int64_t number; /* of this record */
    int64_t family; /* that of its array or of its first heterogeneous part, else `number` */
    int64_t part;   /* from 1 in a heterogeneous job, else 0 */
    bool is_array;
    int64_t tasks;    /* that this record stands for */
    int64_t throttle; /* or 0 */
    const char *name;
    const char *state;
    bool is_waiting;
    bool is_running; /* or suspended */
    int64_t priority;
    int64_t eligible;
    int64_t start; /* Slurm's estimate, while it waits */
    int64_t end;
    const char *dependency; /* or NULL */
    const struct jc_shown_request *request;
};

struct jc_queue {
    struct jc_queued_job *jobs;
    size_t count;
    size_t request_count;
};

/* The option that makes squeue print what jc_jobs_read() reads. */
const char *jc_jobs_format(struct jc_arena *arena, const char *end_of_job);

/* Cuts up `text`, and `excluded`, which has lines of "NUMBER=NODES". Either may be NULL. A record
 * that cannot be read is left out. */
struct jc_queue jc_jobs_read(struct jc_arena *arena, char *text, char *excluded,
                             const char *end_of_job);

#endif
