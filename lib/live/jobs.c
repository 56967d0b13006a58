/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/live/jobs.h"

#include <inttypes.h>

#include "lib/base/map.h"
#include "lib/live/lines.h"
#include "lib/syntax/array.h"

/* A record is the job's own columns, its request and its name. A user can put these separators only
 * into the last two columns, where they do no harm to the columns before or to any other job. */
#define COLUMN_END '\x1f'
#define GROUP_END '\x1d'

#define JOB_COLUMNS "JobID JobArrayID State PriorityLong EligibleTime StartTime EndTime Dependency"
enum {
    NUMBER,
    ID,
    STATE,
    PRIORITY,
    ELIGIBLE,
    START,
    END,
    DEPENDENCY,
    JOB_COLUMN_COUNT
};

/* In the order of enum jc_shown_column. Exclusive came with 26.05. For a column that it does not
 * know, squeue prints a complaint and an empty value. */
#define REQUEST_COLUMNS                                                                            \
    "UserName Reason Partition Account QOS Reservation Licenses TimeLimit MinTime MaxNodes "       \
    "NumTasks "                                                                                    \
    "NumCPUs cpus-per-task MinCpus MinMemory MinTmpDisk NTPerNode NTPerSocket NTPerCore SCT "      \
    "tres-per-node tres-per-job tres-per-socket tres-per-task cpus-per-tres mem-per-tres "         \
    "OverSubscribe Exclusive CoreSpec tres-alloc ReqNodes ExcNodes Feature"

const char *jc_jobs_format(struct jc_arena *arena, const char *end_of_job)
{
    const char separator[] = {':', COLUMN_END, ',', '\0'};
    return jc_format(arena, "--Format=%s:%c,%s:%c,Name:%s",
                     jc_join(arena, jc_split(arena, JOB_COLUMNS, " "), separator), GROUP_END,
                     jc_join(arena, jc_split(arena, REQUEST_COLUMNS, " "), separator), GROUP_END,
                     end_of_job);
}

struct reader {
    struct jc_arena *arena;
    struct jc_queue queue;
    struct jc_map requests;
    struct jc_map excluded; /* by a job's number */
};

static const struct jc_shown_request *read_request(struct reader *reader, const char *text,
                                                   const char *excluded)
{
    const char *key =
        excluded ? jc_format(reader->arena, "%s%c%s", text, GROUP_END, excluded) : text;
    const struct jc_shown_request *known = jc_map_get(&reader->requests, key);
    if (known)
        return known;
    struct jc_shown_request *request = JC_NEW(reader->arena, struct jc_shown_request);
    if (!jc_cut_columns(jc_copy(reader->arena, text), COLUMN_END, request->columns,
                        JC_SHOWN_COLUMNS))
        return NULL;
    if (excluded)
        request->columns[JC_SHOWN_EXCLUDE] = excluded;
    request->index = reader->queue.request_count++;
    jc_map_put(reader->arena, &reader->requests, key, request);
    return request;
}

/* The tasks of an array that are yet to be split off show as "7_[4-9%2]". */
static void read_id(struct jc_arena *arena, const char *id, struct jc_queued_job *job)
{
    const char *rest = job->id = id;
    jc_scan_number(&rest, &job->family);
    job->is_array = *rest == '_';
    job->part = *rest == '+' ? jc_add(jc_shown_number(rest + 1, 0), 1) : 0;
    job->tasks = 1;
    if (!jc_starts_with(rest, "_["))
        return;
    struct jc_array array;
    const char *indices = jc_copy_bytes(arena, rest + 2, strcspn(rest + 2, "]"));
    if (!jc_array_parse(arena, indices, &array)) {
        job->tasks = array.size;
        job->throttle = array.throttle;
    }
    job->id =
        jc_format(arena, "%" PRId64 "_[%.*s]", job->family, (int)strcspn(indices, "%"), indices);
}

static void read_job(struct reader *reader, char *record)
{
    const char *groups[3];
    const char *columns[JOB_COLUMN_COUNT];
    if (!jc_cut_columns(record, GROUP_END, groups, JC_COUNT(groups)) ||
        !jc_cut_columns(record, COLUMN_END, columns, JOB_COLUMN_COUNT))
        return;
    /* With $SLURM_CLUSTERS, a line that names the cluster comes first. */
    const char *line = strrchr(columns[NUMBER], '\n');
    const char *number = line ? line + 1 : columns[NUMBER];
    struct jc_queued_job job = {
        .number = jc_shown_number(number, 0),
        .name = groups[2],
        .state = columns[STATE],
        .is_waiting = jc_lists(
            "PENDING,REQUEUED,REQUEUE_FED,REQUEUE_HOLD,RESV_DEL_HOLD,SPECIAL_EXIT", columns[STATE]),
        .is_running =
            jc_lists("RUNNING,CONFIGURING,SUSPENDED,STOPPED,RESIZING,SIGNALING", columns[STATE]),
        .priority = jc_shown_number(columns[PRIORITY], 1),
        .eligible = jc_shown_number(columns[ELIGIBLE], 0),
        .start = jc_shown_number(columns[START], 0),
        .end = jc_shown_number(columns[END], 0),
        .dependency = jc_shown(columns[DEPENDENCY]),
        .request = read_request(reader, groups[1], jc_map_get(&reader->excluded, number)),
    };
    read_id(reader->arena, columns[ID], &job);
    if (job.request)
        *JC_APPEND(reader->arena, reader->queue.jobs, reader->queue.count) = job;
}

struct jc_queue jc_jobs_read(struct jc_arena *arena, char *text, char *excluded,
                             const char *end_of_job)
{
    struct reader reader = {arena};
    const char *pair[2];
    for (char *line = NULL; (line = strsep(&excluded, "\n"));)
        if (jc_cut_columns(line, '=', pair, JC_COUNT(pair)) && jc_shown(pair[1]))
            jc_map_put(arena, &reader.excluded, pair[0], pair[1]);
    for (char *end = NULL; text && (end = strstr(text, end_of_job));
         text = end + strlen(end_of_job)) {
        *end = '\0';
        read_job(&reader, text);
    }
    return reader.queue;
}
